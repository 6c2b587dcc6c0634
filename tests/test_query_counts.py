"""Every statement goes through Django's cursor, so these counts miss none."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.customers.conftest import hire

LISTS = [
    *(
        "/",
        "/customers",
        "/customers/c-0",
        "/log",
        "/runs",
        "/spaces/support/facts",
        "/spaces/support/insights",
        "/spaces/support/log",
        "/spaces/support/review",
    ),
    *("/api/v1/customers", "/api/v1/customers/c-0/memories", "/api/v1/runs"),
    *("/api/v1/spaces/support/facts", "/api/v1/spaces/support/events", "/api/v1/spaces/support/review"),
]


def statements(call):
    with CaptureQueriesContext(connection) as queries:
        assert call().status_code == 200
    return len([each for each in queries if "SAVEPOINT" not in str(each["sql"])])


def test_a_list_takes_as_many_queries_for_20_rows_as_for_2(api, console, later):
    desk, counts = hire(api, "desk"), []
    for numbers in (range(2), range(2, 20)):
        for number in numbers:
            api.write_all(
                ["Daejeon", "Ulsan"], key=f"city {number}", scope={"customer": "c-0", "agent": "desk"}
            )
            desk.start(f"c-{number}", name="Ana")
            desk.start("c-0")
        later(minutes=6)  # So that opening the customer is logged both times.
        counts.append({path: statements(lambda: console.get(path)) for path in LISTS})  # noqa: B023
    assert counts[0] == counts[1]


def test_a_live_call_takes_few_statements(agent):
    scope = {"customer": "c-1"}
    agent.write("Likes tea", scope=scope)
    agent.recall("tea", scope=scope)

    def post(path, **body):
        return statements(
            lambda: agent.client.post(f"/api/v1/spaces/support/{path}", body, "application/json")
        )

    assert post("recall", query="tea", scope=scope) <= 6
    assert post("facts", content="Keeps bees", scope=scope) <= 17

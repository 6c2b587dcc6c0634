import io
import json

import pytest

from memory_admin.files.exporting import archive
from spaces.access import Grant
from spaces.models import Space
from tests.cli.conftest import no_local_server, run, server  # noqa: F401 (fixtures)
from tests.client import Api

ANA = {"customer": "ana"}
BO = {"customer": "bo"}


def download(api, **query):
    response = api.send("GET", "export", **query)
    assert response.status_code == 200, response.content
    return b"".join(response.streaming_content)


def lines_of(data):
    return [json.loads(line) for line in data.splitlines()]


def as_file(lines):
    return b"".join(
        (each if isinstance(each, bytes) else json.dumps(each).encode()) + b"\n" for each in lines
    )


def triple(subject, relationship, object_):
    return {"subject": subject, "relationship": relationship, "object": object_}


@pytest.fixture
def copy(api):
    """The API, in a second and empty space."""
    api.post("/spaces", {"slug": "copy"})
    return Api(api.key, "copy")


@pytest.fixture
def load(copy, admin):
    return lambda data, slug="copy": archive.load(
        Grant(Space.objects.get(slug=slug), admin), io.BytesIO(data)
    )


@pytest.fixture
def lived_in(api, agent):
    """A space with facts in every state, a long history, decisions, and a graph with merges."""
    agent.write("Allergic to peanuts", scope=ANA, run="call-1", quote="no peanuts!", metadata={"n": 1})
    api.write_all(["Prefers e-mail", "prefers e-mail."], scope=ANA)
    api.write_all(["Which pet do you have?", "A beagle called Max", "서울에 산다"], scope=BO)
    api.exclude(api.write("Said hello", scope=ANA))
    api.write("Has a voucher", scope=ANA, expires_at="2020-01-01T00:00:00Z")
    promise = api.write("We will ring back", scope=BO, matter="promise", due_on="2024-03-04")
    api.post(f"facts/{promise['id']}/close")
    api.write("Is in Porto", scope=BO, ends_on="2024-03-09")
    often = api.write_all(["Calls on Mondays"] * 23, scope=BO)[0]
    api.replace(often, "Calls on Fridays")
    api.write_all(["Daejeon", "Ulsan"], scope=ANA, key="city")
    api.post(f"review/{api.all('review')[-1]['id']}", {"decision": "keep_second"})
    api.write_all(["Gold", "Silver"], scope=BO, key="tier")
    for day in (1, 2, 3):
        api.write(
            "Reported a late delivery", scope=ANA, kind="event", observed_at=f"2024-03-0{day}T09:00:00Z"
        )
    api.configure(decay_days=None)
    api.consolidate()
    api.undo(api.write("Never happened"))
    acme = {"entity": "org:acme", "name": "Acme", "aliases": ["ACME Corp"], "attributes": {"size": 3}}
    api.post("entities", {"entities": [acme, {"entity": "org:globex"}, {"entity": "org:globex_inc"}]})
    api.post(
        "triples", {"triples": [triple("org:old", "in", "city:seoul"), triple("org:spam", "in", "city:x")]}
    )
    api.post("triples", {"scope": ANA, "triples": [triple("person:ana", "works_at", "org:old")]})
    api.post("triples", {"scope": BO, "triples": [triple("person:bo", "likes", "org:mine")]})
    api.post("entities/merge", {"into": "org:old", "entities": ["org:mine"], "scope": BO})
    api.post("entities/merge", {"into": "org:acme", "entities": ["org:old"]})
    api.post("graph/exclude", {"entities": ["org:spam"]})
    api.recall("peanuts", scope=ANA, limit=1)
    api.configure(decay_days=90)
    return api

"""Two web processes and two workers on one outside Postgres. The second web process is behind a proxy."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.server.fixtures import Server, log_in, survivors, wait_for

EXAMPLE = Path(__file__).parents[2] / "examples/voice_agent.py"
PASSWORD = "correct horse battery"
FORWARDED = {
    "Host": "memory.example",
    "X-Forwarded-Proto": "https",
    # The client made up the first address, and the proxy added the second.
    "X-Forwarded-For": "198.51.100.1, 203.0.113.7",
}


@pytest.fixture(scope="module")
def site(served, tmp_path_factory):
    with served.connect() as postgres:
        postgres.execute("CREATE DATABASE outside")
    shared = {
        "DATABASE_URL": f"postgres://memory_admin@/outside?host={served.socket_folder}",
        "MEMORY_ADMIN_SECRET": "the same on every machine",
        "MEMORY_ADMIN_HOSTS": "memory.example",
        "MEMORY_ADMIN_LOG_LEVEL": "info",
    }
    with ExitStack() as stack:

        def launch(role, **env):
            return stack.enter_context(Server(tmp_path_factory.mktemp(role), **shared, **env)).launch(role)

        # All four find an empty database, and race to migrate it.
        direct, proxied = launch("web"), launch("web", MEMORY_ADMIN_PROXIES="127.0.0.1")
        workers = [launch("worker"), launch("worker")]
        machines = [each.wait_until_running() for each in (direct, proxied, *workers)]
        direct.key = proxied.key = direct.run("key", "create", "tests", "--role", "admin").stdout.strip()
        direct.api("POST", "/people", username="ada", password=PASSWORD, role="admin")
        direct.api("POST", "/spaces", slug="calls")
        attached = [{"space": "calls", "auto_remember": True}]
        direct.api("POST", "/agents", slug="demo-agent", memory_enabled=True, spaces=attached)
        agent_key = direct.api("POST", "/keys", name="calls", role="agent", agent="demo-agent")["key"]
        sql = stack.enter_context(direct.connect()).execute
        yield SimpleNamespace(
            direct=direct, proxied=proxied, workers=workers, machines=machines, agent_key=agent_key, sql=sql
        )
        for machine in machines:
            machine.process.terminate()


def scrape(web, key):
    return httpx.get(f"{web.url}/metrics", headers={"Authorization": f"Bearer {key}"})


def metric(web, name, **labels):
    families = text_string_to_metric_families(scrape(web, web.key).text)
    samples = [sample for family in families for sample in family.samples]
    (value,) = [
        each.value for each in samples if (each.name, each.labels) == (f"memory_admin_{name}", labels)
    ]
    return value


def end_call(web, call, said):
    web.api("POST", "/conversations", id=call, agent="demo-agent", customer=call, channel="phone")
    return web.api("POST", f"/conversations/{call}/end", messages=[{"role": "customer", "text": said}])["job"]


def status_of(web, job):
    return web.api("GET", f"/jobs/{job}")["status"]


def test_the_example_is_served_without_a_double_extraction(site):
    def call(number):
        web = (site.direct, site.proxied)[number % 2]
        env = {"MEMORY_ADMIN_URL": web.url, "MEMORY_ADMIN_KEY": site.agent_key, "CUSTOMER": f"c-{number}"}
        return subprocess.check_output([sys.executable, EXAMPLE], env=env, text=True, timeout=120)

    # The queue may deliver a task twice. Here it always does.
    site.sql("""
        CREATE FUNCTION echo() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO django_q_ormq (key, payload, lock) VALUES (NEW.key, NEW.payload, NEW.lock); RETURN NEW;
        END $$;
        CREATE TRIGGER echo AFTER INSERT ON django_q_ormq FOR EACH ROW WHEN (pg_trigger_depth() = 0)
        EXECUTE FUNCTION echo()
    """)
    with ThreadPoolExecutor() as pool:
        transcripts = list(pool.map(call, range(4)))
    wait_for(lambda: not site.sql("SELECT FROM django_q_ormq").rowcount)
    site.sql("DROP FUNCTION echo CASCADE")

    assert all("walnuts" in each.rpartition("--- prompt")[2] for each in transcripts)
    facts = site.direct.api("GET", "/spaces/calls/facts")["items"]
    assert sum("walnuts" in fact["content"] for fact in facts) == 4
    assert {fact["times_written"] for fact in facts} == {1}
    extractions = site.sql("SELECT status, attempts FROM spaces_job WHERE kind = 'extract'")
    assert extractions.fetchall() == [("done", 1)] * 8


def test_machines_that_start_together_schedule_upkeep_once_and_embed_no_database(site):
    assert site.sql("SELECT DISTINCT count(*) FROM django_q_schedule GROUP BY func").fetchall() == [(1,)]
    assert not any((machine.home / "postgres").exists() for machine in site.machines)


@pytest.mark.parametrize("role", ["web", "worker"])
def test_a_missing_shared_secret_is_explained(role, tmp_path):
    result = Server(tmp_path, DATABASE_URL=f"postgres:///memory?host={tmp_path}").run(role, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: MEMORY_ADMIN_SECRET is not set.")


def test_behind_a_proxy_cookies_are_secure_and_browsers_keep_to_https(site):
    response = log_in(site.proxied.url, "ada", PASSWORD, FORWARDED | {"Origin": "https://memory.example"})
    assert response.status_code == 302
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert {cookie.name: cookie.secure for cookie in response.cookies.jar} == {
        "csrftoken": True,
        "sessionid": True,
    }
    assert site.proxied.setup_link.startswith("https://memory.example/")


def test_forwarded_headers_count_only_from_a_named_proxy(site):
    log_in(site.proxied.url, "through", "wrong", FORWARDED | {"Origin": "https://memory.example"})
    response = log_in(site.direct.url, "around", "wrong", FORWARDED)
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as stranger:
        bypassing = stranger.get(f"{site.proxied.url}/healthz", headers=FORWARDED)

    throttled = site.sql("SELECT host(ip_address) FROM axes_accessattempt ORDER BY id").fetchall()
    assert throttled == [("203.0.113.7",), ("127.0.0.1",)]
    assert "Strict-Transport-Security" not in response.headers
    assert "Strict-Transport-Security" not in bypassing.headers


def test_metrics_count_requests_by_pattern_and_review_items(site):
    web = site.proxied
    web.api("POST", "/spaces", slug="cities")
    for city in ("Daejeon", "Ulsan"):
        web.api("POST", "/spaces/cities/facts", content=city, key="city", scope={"user": "alice"})

    route = {"method": "POST", "route": "/api/v1/spaces/<slug>/facts"}
    assert metric(web, "requests_total", **route, status="200") == 2
    assert metric(web, "request_seconds_count", **route) == 2
    assert metric(site.direct, "review_backlog") == 1
    assert [scrape(web, key).status_code for key in ("ma_unknown", site.agent_key)] == [401, 403]


def test_failures_leave_no_text_or_id_in_logs_or_metrics(site):
    web = site.direct
    site.sql("""
        CREATE FUNCTION quote() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '%', NEW.content; END $$;
        CREATE TRIGGER quote BEFORE INSERT ON facts_fact FOR EACH ROW WHEN (NEW.content ~* 'zanzibar')
        EXECUTE FUNCTION quote()
    """)
    with httpx.Client(base_url=web.url, headers={"Authorization": f"Bearer {web.key}"}) as client:
        job = end_call(web, "zanzibar", "I live in Zanzibar")
        memory = {"agent": "demo-agent", "content": "Born in Zanzibar"}
        statuses = [
            client.post("/api/v1/customers/zanzibar/memories", json=memory).status_code,
            client.get("/zanzibar?zanzibar").status_code,
            client.get("/", headers={"Host": "zanzibar.example"}).status_code,
            client.post("/customers/zanzibar/edit").status_code,
            log_in(web.url, "zanzibar", "zanzibar").status_code,
        ]
    web.run("shell", "-c", "from django_q.tasks import async_task; async_task('builtins.int', 'zanzibar')")
    wait_for(lambda: status_of(web, job) == "failed")
    stored = wait_for(lambda: site.sql("SELECT result FROM django_q_task").fetchall())

    assert statuses == [500, 404, 400, 403, 200]
    assert stored == [(None,)]
    output = "".join(machine.output for machine in site.machines)
    assert "zanzibar" not in (output + scrape(web, web.key).text).lower()
    entries = [json.loads(line) for line in output.splitlines() if line.startswith("{")]
    (failure,) = [each for each in entries if each["logger"] == "django.request"]
    assert failure["route"].startswith("/api/v1/customers/<")
    assert failure["exceptions"][-1]["type"] == "psycopg.errors.RaiseException"
    assert any("facts/actions/writing.py" in frame for frame in failure["exceptions"][0]["frames"])
    (task,) = [each for each in entries if each["message"] == "A task failed."]
    assert task["exceptions"][0]["type"] == "builtins.ValueError"


def test_workers_are_alive_until_the_last_is_killed_and_the_next_takes_up_their_jobs(site):
    web, (first, last) = site.direct, site.workers
    assert first.stop() == 0
    assert metric(web, "worker_alive") == 1

    processes = last.descendants()
    last.process.kill()
    wait_for(lambda: not survivors(processes) and metric(web, "worker_alive") == 0)
    left = metric(web, "jobs", status="queued")  # Upkeep may just have queued one of its own.
    jobs = [end_call(web, f"late-{n}", "I like green tea") for n in range(3)]
    assert metric(web, "jobs", status="queued") == left + 3
    assert metric(web, "oldest_queued_job_seconds") > 0

    # What a dead cluster leaves: a job half done, and tasks taken, while others keep the queue busy.
    site.sql("UPDATE spaces_job SET status = 'running' WHERE id = %s", [jobs[0]])
    tasks = [row[0] for row in site.sql("SELECT id FROM django_q_ormq ORDER BY id DESC LIMIT 3")][::-1]
    site.sql("DELETE FROM django_q_ormq WHERE id = %s", [tasks[0]])
    site.sql("UPDATE django_q_ormq SET lock = now() + '2 hours' WHERE id = %s", [tasks[1]])
    # The cluster alone, as its supervisor restarts it, and no upkeep to come to its aid.
    site.sql("DELETE FROM django_q_schedule")
    last.launch("runqcluster")
    wait_for(lambda: [status_of(web, job) for job in jobs] == ["done"] * 3)
    assert metric(web, "worker_alive") == 1
    last.stop()  # The fixture would signal twice, and django-q2's handler can deadlock on a second signal.

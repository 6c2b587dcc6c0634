"""What `make deployment` tries with real proxies and a real pooler, as far as it can be shown without them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

import psycopg
import pytest
from django.db import connections

from memory_admin.server import database, doctor, poolers, requirements
from memory_admin.server.errors import ServerError
from spaces.jobs import claim, claimed_jobs
from spaces.models import Space
from tests.server.fixtures import Server, wait_for


@pytest.fixture
def pooled(db, monkeypatch):
    """Connections are greeted as a pooler greets them."""
    monkeypatch.setattr(psycopg.ConnectionInfo, "backend_pid", -1)


@pytest.fixture
def other(db):
    with closing(connections.create_connection("default")) as other:
        yield other


def outlasts_a_transaction(link):
    """How many prepared statements and cursors ordinary use leaves in the session."""
    link.ensure_connection()
    for _ in range(3):
        psycopg.Cursor(link.connection).execute("SELECT %s::int", [1])
    with link.chunked_cursor() as rows, link.cursor() as cursor:
        rows.execute("SELECT 1")
        cursor.execute(
            "SELECT (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_cursors)"
        )
        return cursor.fetchone()


def test_probes_are_answered_by_any_address_and_nothing_else_is(client, admin_key):
    headers = {"Host": "10.1.2.3:8000", "Authorization": f"Bearer {admin_key}"}
    paths = ("/healthz", "/metrics", "/login", "/api/v1/spaces")
    assert [client.get(path, headers=headers).status_code for path in paths] == [200, 200, 400, 400]
    assert client.get("/metrics", headers={"Host": "10.1.2.3"}).status_code == 401


def test_a_direct_connection_prepares_statements_and_streams_rows(other):
    assert outlasts_a_transaction(other) == (1, 1)


def test_a_pooled_connection_leaves_nothing_in_its_session(pooled, other):
    assert outlasts_a_transaction(other) == (0, 0)


def test_a_worker_accepts_a_pooler_in_session_mode(pooled):
    assert requirements.sessions().level == "ok"


@pytest.mark.parametrize("sessions", [[1], [1, 2], [1, 2, 3]])
def test_a_worker_refuses_a_pooler_that_shares_sessions(pooled, monkeypatch, sessions):
    turns = cycle(sessions)
    monkeypatch.setattr(poolers, "_session", lambda link: next(turns))
    with pytest.raises(ServerError, match="transaction mode"):
        database.enforce(requirements.sessions())


def test_claims_are_seen_without_taking_them(db):
    with claim(2**32 + 7):
        assert claimed_jobs() == [2**32 + 7]
    assert claimed_jobs() == []


def test_the_first_write_after_the_pools_connections_died_succeeds(served):
    served.api("POST", "/spaces", slug="restarted")

    def write(number):
        return served.api(
            "POST", "/spaces/restarted/facts", content=f"Has {number} cats", scope={"user": str(number)}
        )

    with ThreadPoolExecutor(8) as threads, served.connect() as postgres:
        # Held up together, the writes fill the web process's pool.
        with postgres.transaction():
            postgres.execute("LOCK spaces_scope")
            writes = threads.map(write, range(8))
            waiting = "SELECT pid FROM pg_locks WHERE NOT granted"
            wait_for(lambda: postgres.execute(waiting).rowcount >= 8)
            sessions = postgres.execute(waiting).fetchall()
        list(writes)
        for session in sessions:
            postgres.execute("SELECT pg_terminate_backend(%s, 5000)", session)
    assert write(9)["content"] == "Has 9 cats"


@pytest.mark.parametrize(
    ("available", "installed", "level", "advice"),
    [
        (None, None, "error", "has no pgvector"),
        ("0.7.4", None, "error", "Install 0.8.4"),
        ("0.8.5", "0.6.2", "error", "ALTER EXTENSION"),
        ("0.8.0", "0.8.0", "warning", "Install 0.8.4"),
        ("0.8.5", "0.8.3", "warning", "ALTER EXTENSION"),
        ("0.8.4", None, "ok", "0.8.4"),
        ("0.10.0", "0.10.0", "ok", "0.10.0"),
        ("1.0.0", "0.8.5", "ok", "0.8.5"),
    ],
)
def test_pgvectors_version_is_judged(available, installed, level, advice):
    finding = requirements.judge_versions(available, installed)
    assert finding.level == level
    assert advice in finding.text


def test_a_user_who_cannot_create_the_extension_is_told_in_one_line(served, tmp_path):
    with served.connect() as postgres:
        postgres.execute("CREATE ROLE tenant LOGIN")
        postgres.execute("CREATE DATABASE rented OWNER tenant")
    server = Server(tmp_path, DATABASE_URL=f"postgres://tenant@/rented?host={served.socket_folder}")
    start, report = (
        server.run("serve", "--port", str(server.port), check=False),
        server.run("doctor", check=False),
    )
    (line,) = start.stderr.splitlines()
    assert (start.returncode, report.returncode) == (1, 1)
    assert "Have a superuser run `CREATE EXTENSION vector`" in line
    assert line.removeprefix("Error: ") in report.stdout
    assert "memory-admin migrate" in report.stdout


def findings(subject):
    return [finding for name, finding in doctor.examine() if name == subject]


def test_doctor_passes_a_running_server(served):
    lines = served.run("doctor").stdout.splitlines()
    subjects = {"model", "database", "extension", "tables", "workers", "endpoint"}
    assert {tuple(line.split()[:2]) for line in lines} == {("ok", subject) for subject in subjects}


def test_doctor_creates_no_database_and_downloads_no_model(tmp_path):
    server = Server(tmp_path, MEMORY_ADMIN_CACHE=str(tmp_path / "cache"))
    result = server.run("doctor", check=False)
    assert result.returncode == 1
    assert [line.split()[:2] for line in result.stdout.splitlines()] == [
        ["error", "model"],
        ["error", "database"],
    ]
    assert not (tmp_path / "cache").exists()
    assert not (server.home / "postgres").exists()


def test_doctor_names_a_missing_worker(db):
    (finding,) = findings("workers")
    assert finding.level == "error"
    assert "memory-admin worker" in finding.text


def test_doctor_tries_each_endpoint(space, language_model, monkeypatch):
    language_model.replies = [{"greeting": "Hello"}]
    assert [finding.level for finding in findings("endpoint")] == ["ok"]

    for name in ("LLM", "EMBEDDING"):
        monkeypatch.setenv(f"MEMORY_ADMIN_{name}_URL", "no address")
    Space.objects.update(embedding_model="openai:small")
    embedding, chat = findings("endpoint")
    assert (embedding.level, chat.level) == ("error", "error")
    assert "MEMORY_ADMIN_EMBEDDING_URL" in embedding.text
    assert "MEMORY_ADMIN_LLM_URL" in chat.text

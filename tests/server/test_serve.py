import json
import os
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psycopg
import pytest

from memory_admin.server import binaries
from memory_admin.server.address import Address
from tests.server.fixtures import Server, free_port


@pytest.fixture
def socket_folder(served):
    return served.socket_folder


@pytest.fixture
def sql(served):
    with served.connect() as connection:
        yield connection.execute


def test_the_database_is_durable_unicode_and_off_the_network(sql):
    shown = [sql(f"SHOW {name}").fetchone()[0] for name in ("fsync", "server_encoding", "listen_addresses")]
    assert shown == ["on", "UTF8", ""]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
def test_other_local_users_cannot_connect(socket_folder):
    installation = binaries.folder()
    command = [installation / "bin/psql", "-h", socket_folder, "-U", "memory_admin", "-c", "SELECT 1"]
    options = {"env": {"LD_LIBRARY_PATH": str(installation / "lib")}, "capture_output": True, "text": True}
    assert subprocess.run(command, **options).returncode == 0
    assert "Permission denied" in subprocess.run(command, user="nobody", **options).stderr


def test_only_their_owner_can_read_the_data_and_the_keys(served, socket_folder):
    paths = [socket_folder, *(served.home / name for name in ("", "postgres", "secret", "client.json"))]
    assert [stat.S_IMODE(Path(path).stat().st_mode) for path in paths] == [0o700, 0o700, 0o700, 0o600, 0o600]


def test_failed_statements_leave_no_text_in_the_postgres_log(served, sql):
    with pytest.raises(psycopg.DataError, match="zanzibar"):
        sql("SELECT 'zanzibar'::int")
    log = (served.home / "postgres.log").read_text()
    assert "ready to accept connections" in log
    assert "zanzibar" not in log


def test_a_second_server_on_the_same_home_is_refused(served):
    result = served.run("serve", "--port", str(free_port()), check=False)
    assert result.returncode == 1
    assert "already running" in result.stderr
    assert served.answers()


def test_a_taken_port_is_refused(served, tmp_path):
    result = Server(tmp_path).run("serve", "--port", str(served.port), check=False)
    assert result.returncode == 1
    assert "Address already in use" in result.stderr


def test_a_loopback_server_refuses_foreign_host_names(served):
    assert httpx.get(f"{served.url}/api/v1/spaces", headers={"Host": "memory.example"}).status_code == 400


@pytest.mark.parametrize(
    ("host", "chosen", "allowed"),
    [
        ("0.0.0.0", "", "*,127.0.0.1"),
        ("0.0.0.0", "memory.example", "memory.example,127.0.0.1"),
        ("::", "", "*,[::1]"),
    ],
)
def test_an_open_server_answers_to_any_name_unless_restricted(monkeypatch, host, chosen, allowed):
    monkeypatch.setenv("MEMORY_ADMIN_HOSTS", chosen)
    assert Address.resolve(host, 8000).allowed_hosts == allowed


def test_commands_share_a_new_database_and_stop_it_afterwards(tmp_path):
    server = Server(tmp_path)
    commands = [("key", "create", "first", "--role", "admin"), ("dumpdata", "contenttypes")]
    with ThreadPoolExecutor() as pool:
        key, dump = pool.map(lambda arguments: server.run(*arguments).stdout, commands)

    assert len(key.split()) == 1
    assert {"app_label": "facts", "model": "fact"} in [row["fields"] for row in json.loads(dump)]
    assert not (server.home / "postgres/postmaster.pid").exists()


def test_an_unreachable_database_url_is_explained(tmp_path):
    result = Server(tmp_path, DATABASE_URL=f"postgres:///memory?host={tmp_path}").run("migrate", check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: The Postgres in DATABASE_URL cannot be reached")

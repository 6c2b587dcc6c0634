"""Today's servers, on what the first release wrote."""

import gzip
import json
import os
import uuid
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlsplit

import psycopg
import pytest

from memory_admin import home
from tests.server.fixtures import Server
from tests.upgrade.calls import SECRET, Caller, worker_beside

FOLDER = Path(__file__).with_name("format1")
RELEASE = json.loads((FOLDER / "expected.json").read_text())


@dataclass
class Upgraded:
    server: Server
    first_answers: dict  # From before any job ran, or any test changed something.
    first_recalls: list

    def caller(self, key):
        return Caller(self.server, RELEASE["keys"][key])


@contextmanager
def empty_database():
    local = f"postgres://memory_admin@{quote(str(home.socket_folder()), safe='')}/postgres"
    url, name = os.environ.get("DATABASE_URL") or local, f"test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


def from_dump(folder, url):
    with psycopg.connect(url) as database:
        database.execute(gzip.decompress((FOLDER / "dump.sql.gz").read_bytes()))
    return Server(folder, DATABASE_URL=url, MEMORY_ADMIN_SECRET=SECRET)


def from_backup(folder, url):
    server = Server(folder, DATABASE_URL=url, MEMORY_ADMIN_SECRET="a backup does not hold the secret")
    server.run("restore", FOLDER / "all.backup")
    return server


@pytest.fixture(scope="module", params=[from_dump, from_backup])
def upgraded(request, django_db_modify_db_settings, tmp_path_factory):
    with empty_database() as url, request.param(tmp_path_factory.mktemp("upgraded"), url) as server:
        server.launch("web").wait_until_running()  # It migrates as it starts.
        admin = Caller(server, RELEASE["keys"]["admin"])
        answers = {path: admin.http.get(path).json() for path in RELEASE["answers"]}
        recalls = [
            admin("POST", f"/spaces/{each['space']}/recall", **each["question"])["items"]
            for each in RELEASE["recalls"]
        ]
        with worker_beside(server).launch("worker"):
            yield Upgraded(server, answers, recalls)


@pytest.fixture
def admin(upgraded):
    return upgraded.caller("admin")

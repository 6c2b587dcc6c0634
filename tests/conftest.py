"""A fixed cast: the space "support", one person for each role, and the agent "helper"."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from facts import llm
from spaces.access import Grant
from spaces.actions.keys import create_key
from spaces.models import Actor, Space
from tests.client import Api
from webhooks import addresses

pytest_plugins = ["tests.database", "tests.stand_in", "tests.provider", "tests.server.fixtures"]
collect_ignore = ["adapters", "llama"]  # Each has a make target of its own.


@pytest.fixture(autouse=True)
def hosts(monkeypatch):
    """All that webhooks can resolve, addresses included. It starts empty, so no test sends anything by accident."""
    known = {}
    monkeypatch.setattr(addresses, "look_up", lambda host: known.get(host, []))
    return known


@pytest.fixture
def space(db):
    return Space.objects.create(slug="support", name="Support")


def person(name, role, *spaces):
    actor = Actor.objects.create(name=name, username=name, role=role)
    actor.spaces.set(spaces)
    return actor


def log_in(client, actor):
    client.force_login(actor, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def admin(db):
    return person("admin", "admin")


@pytest.fixture
def operator(space):
    return person("operator", "operator", space)


@pytest.fixture
def support(space):
    return person("support", "support", space)


@pytest.fixture
def grant(space, admin):
    return Grant(space, admin)


@pytest.fixture
def admin_key(db):
    return create_key(None, "tests", "admin")[1]


@pytest.fixture
def api(space, admin_key):
    """The API, as an admin."""
    return Api(admin_key)


@pytest.fixture
def agent(space):
    """The API, as an agent attached to the space."""
    return Api(create_key(None, "helper", "agent", [space], agent="helper")[1])


@pytest.fixture
def console(client, admin):
    """The console, logged in as an admin."""
    return log_in(client, admin)


def at_once(*calls):
    """Run each call in a thread with a database connection of its own, all starting together."""
    start = Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


@pytest.fixture
def later(monkeypatch):
    """Move the server's clock forward: `later(days=3)`."""

    def move(**delta):
        moment = timezone.now() + timedelta(**delta)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return move


@pytest.fixture
def language_model(endpoint, monkeypatch):
    """The stand-in server as the language model: set its `replies`."""
    monkeypatch.setenv("MEMORY_ADMIN_LLM_URL", endpoint.url)
    monkeypatch.setenv("MEMORY_ADMIN_LLM_MODEL", "stand-in")
    monkeypatch.setattr(llm, "PAUSES", (0, 0, 0))
    monkeypatch.setattr(llm, "_dialects", {})
    return endpoint

import json
import shlex

import pytest
from click.testing import CliRunner

from memory_admin.cli import main


@pytest.fixture(autouse=True)
def no_local_server(monkeypatch):
    monkeypatch.setattr("memory_admin.home.read_client", lambda: None)
    monkeypatch.delenv("MEMORY_ADMIN_URL", raising=False)
    monkeypatch.delenv("MEMORY_ADMIN_KEY", raising=False)


@pytest.fixture
def server(live_server, space, admin_key, monkeypatch):
    monkeypatch.setenv("MEMORY_ADMIN_URL", live_server.url)
    monkeypatch.setenv("MEMORY_ADMIN_KEY", admin_key)
    return live_server


@pytest.fixture
def run():
    def run(command, *arguments, exit_code=0):
        result = CliRunner().invoke(
            main, [*shlex.split(command), *map(str, arguments)], catch_exceptions=False
        )
        assert result.exit_code == exit_code, result.output
        return result

    return run


@pytest.fixture
def ask(run):
    """Run a command in the space "support", and parse its JSON."""

    def ask(command, *arguments, exit_code=0):
        return json.loads(
            run(command, *arguments, "--space", "support", "--json", exit_code=exit_code).stdout
        )

    return ask


@pytest.fixture
def contents(ask):
    return lambda options="": sorted(fact["content"] for fact in ask(f"list {options}")["items"])

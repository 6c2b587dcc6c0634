from pathlib import Path

import pytest

from memory_admin.cli import main

MANUAL = Path(__file__).parents[2] / "docs" / "cli.md"


@pytest.mark.parametrize("scope", ["{user: alice}", '["alice"]', "null", ""])
def test_a_scope_that_is_not_a_json_object_is_refused(run, scope):
    result = run("write --space support --content Hi --scope", scope, exit_code=1)
    assert "--scope must be a JSON object" in result.stderr


def test_an_unknown_encoding_is_refused(run):
    assert "not a text encoding" in run("import - --space support --encoding korea", exit_code=2).stderr


def test_help_lists_the_commands_that_django_runs(run):
    first_words = {line.split()[0] for line in run("--help").stdout.splitlines() if line.strip()}
    assert {"serve", "key", "user", "write", "import"} <= first_words


@pytest.mark.parametrize("command", ["serve --help", "key create ci --role admin", "dumpdata -- facts"])
def test_other_commands_reach_django_untouched(run, monkeypatch, command):
    calls = []
    monkeypatch.setattr("memory_admin.server.commands.run_django", calls.append)
    run(command)
    assert calls == [["memory-admin", *command.split()]]


@pytest.mark.parametrize("name", main.commands)
def test_every_command_and_option_is_in_the_manual(name):
    lines = MANUAL.read_text().splitlines()
    row = " ".join(line for line in lines if line.startswith((f"| `{name} ", f"| `{name}`")))
    assert row
    options = [param.opts for param in main.commands[name].params if param.param_type_name == "option"]
    assert [names for names in options if not any(name in f"{row} --json" for name in names)] == []

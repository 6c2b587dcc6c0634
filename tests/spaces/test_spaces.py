import pytest
from django.apps import apps
from django.db import connection

from memory_admin.server import worker
from spaces import jobs
from spaces.errors import Invalid
from tests.client import Api


def test_a_new_space_is_usable_at_once(api):
    assert api.post("/spaces", {"slug": "notes"})["form"] == "vector"
    api.post("/spaces", {"slug": "notes"}, status=409)
    notes = Api(api.key, "notes")
    notes.write("Opens at nine")
    assert (notes.recall("opening hours"), api.recall("opening hours")) == (["Opens at nine"], [])


@pytest.mark.parametrize(
    "setting", [{"dedupe_threshold": 2}, {"form": "wiki"}, {"decay_days": 0}, {"top_k": None}]
)
def test_a_bad_setting_is_named(api, setting):
    assert next(iter(setting)) in api.configure(status=422, **setting)["detail"]


def test_deleting_a_space_needs_its_slug_and_leaves_no_fact(api):
    api.replace(api.write("Likes tea", scope={"customer": "c-1"}), "Likes coffee")
    api.call("DELETE", "", status=422)
    api.call("DELETE", "", confirm="support")
    connection.check_constraints()
    assert not any(
        apps.get_model(name).objects.exists() for name in ("facts.Fact", "facts.Write", "spaces.Change")
    )


def count_up(job):
    job.report(job.done + 1, 1)


def refuse(job):
    raise Invalid("The file is empty.")


def crash(job):
    raise KeyError("a customer's words")


def test_a_job_delivered_twice_runs_once(api, space, monkeypatch):
    monkeypatch.setitem(worker.TASKS, "trial", count_up)
    job = jobs.enqueue("trial", space)
    worker.run(job.pk)
    worker.run(job.pk)
    assert {"status": "done", "done": 1}.items() <= api.get(f"/jobs/{job.pk}").items()


@pytest.mark.parametrize(("task", "error"), [(refuse, "The file is empty."), (crash, "Unexpected KeyError")])
def test_a_failed_job_says_why_without_quoting_memories(api, space, caplog, monkeypatch, task, error):
    monkeypatch.setitem(worker.TASKS, "trial", task)
    job = jobs.enqueue("trial", space)
    worker.run(job.pk)
    shown = api.get(f"/jobs/{job.pk}")
    assert (shown["status"], shown["error"].startswith(error)) == ("failed", True)
    assert "KeyError: " not in caplog.text

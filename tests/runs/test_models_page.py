from io import StringIO
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from facts import llm
from facts.embedding import remote
from facts.models import EndpointSettings
from memory_admin.files.backups.restoring import restore
from memory_admin.files.backups.saving import back_up
from tests.client import tables_holding

KEY = "sk-very-private"
SAID = "I'm allergic to peanuts"
MEMORY = {
    "quote": SAID,
    "content": "Allergic to peanuts",
    "kind": "profile",
    "importance": 1,
    "relations": [],
}


@pytest.fixture
def server(endpoint, monkeypatch):
    """The stand-in, with no variable pointing at it."""
    monkeypatch.delenv("MEMORY_ADMIN_EMBEDDING_URL")
    endpoint.replies = [{"memories": [MEMORY], "values": []}]
    return endpoint


def change(api, name="chat", status=None, **settings):
    return api.call("PATCH", f"/models/{name}", settings, status)


@pytest.fixture
def saved(api, server):
    return change(api, url=f"{server.url}/chat/completions", model="small", key=f" {KEY}\n")


def test_the_saved_model_is_tested_beside_the_built_in_extractor(api, server, saved):
    test = api.post("/models/chat/test")
    assert (test["error"], test["usage"]["calls"]) == (None, 1)
    assert "Allergic to peanuts" in test["model"]["kept"]
    assert any("peanuts" in each for each in test["built_in"]["kept"])
    assert (server.headers[0]["Authorization"], server.requests[0]["model"]) == (f"Bearer {KEY}", "small")


def test_a_failed_test_is_made_once_and_says_what_to_change(api, server, saved):
    server.replies = [401]
    assert "Check the key on the Models page" in api.post("/models/chat/test")["error"]
    assert len(server.requests) == 1


def test_the_key_is_never_shown_stored_plainly_or_dumped(api, console, saved):
    call_command("dumpdata", "facts", "spaces", stdout=(dump := StringIO()))
    refused = console.post("/models", {"url": "nonsense", "key": KEY})
    shown = f"{saved}{api.get('/models')}{console.get('/models').text}{refused.text}{dump.getvalue()}"
    assert saved["has_key"]
    assert saved["url"] in dump.getvalue()
    assert KEY not in shown
    assert EndpointSettings.objects.get().encrypted_key not in shown
    assert tables_holding(KEY) == set()
    assert api.all("/events")[0]["detail"]["key"] == "set"


def test_a_backup_has_the_settings_but_no_key(transactional_db, saved, tmp_path):
    back_up(path := tmp_path / "all.backup")
    with ZipFile(path) as file:
        contents = b"".join(map(file.read, file.namelist()))
    assert EndpointSettings.objects.get().encrypted_key.encode() not in contents
    restore(path, overwrite=True)
    assert (llm.ENDPOINT.setting("URL"), llm.ENDPOINT.setting("KEY")) == (saved["url"], "")


def test_only_a_new_url_drops_the_key(api, server, saved):
    assert change(api, url=f"{server.url}/", model="large", timeout=5)["has_key"]
    assert not change(api, url=f"{server.url}/other")["has_key"]
    assert not change(api, url=server.url)["has_key"]


def test_a_key_saved_under_another_secret_is_asked_for_again(api, saved, settings):
    settings.SECRET_KEY = "another"
    chat = api.get("/models")["chat"]
    assert (chat["has_key"], chat["key_unreadable"]) == (False, True)


def test_variables_win_and_no_key_crosses_to_another_url(api, server, saved, monkeypatch):
    monkeypatch.setenv("MEMORY_ADMIN_LLM_MODEL", "large")
    monkeypatch.setenv("MEMORY_ADMIN_LLM_KEY", "for-the-variables-url")
    assert (llm.ENDPOINT.setting("MODEL"), llm.ENDPOINT.setting("KEY")) == ("large", KEY)
    assert "MEMORY_ADMIN_LLM_MODEL" in change(api, status=409, model="tiny")["detail"]

    monkeypatch.delenv("MEMORY_ADMIN_LLM_KEY")
    monkeypatch.setenv("MEMORY_ADMIN_LLM_URL", server.url.replace("//", "//me:secret@") + "/other")
    chat = api.get("/models")["chat"]
    assert (chat["url"], chat["has_key"]) == (f"{server.url}/other", False)
    assert "MEMORY_ADMIN_LLM_URL" in change(api, status=409, key="new")["detail"]


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"url": "localhost:11434"}, "url"),
        ({"url": "https://<resource>.invalid/openai/v1"}, "url"),
        ({"url": "http://me:secret@localhost/v1"}, "url"),
        ({"url": "http://localhost/v1?key=secret"}, "url"),
        ({"model": ""}, "model"),
        ({"key": "비밀"}, "key"),
        ({"timeout": 0}, "timeout"),
        ({"max_tokens": -1}, "max_tokens"),
    ],
)
def test_a_bad_setting_is_refused_and_changes_nothing(api, saved, settings, field):
    assert change(api, status=422, **settings)["detail"].startswith(f"{field}: ")
    assert api.get("/models")["chat"] == saved


def test_the_page_fills_in_a_preset_keeps_the_key_and_removes_it(console, server, saved):
    assert 'value="https://api.anthropic.com/v1"' in console.get("/models?preset=anthropic").text
    form = {"url": server.url, "model": "large"}
    assert "Allergic to peanuts" in console.post("/models", form | {"test": 1}).text
    assert llm.ENDPOINT.setting("KEY") == KEY
    console.post("/models", form | {"remove_key": "on"})
    assert (llm.ENDPOINT.setting("MODEL"), llm.ENDPOINT.setting("KEY")) == ("large", "")
    console.post("/models", {})
    assert not llm.is_configured()


def test_an_embedding_endpoint_is_tested_offered_and_kept_while_in_use(api, console, server):
    console.post("/models?endpoint=embedding", {"url": server.url, "model": "e5", "query_prefix": "query: "})
    assert remote.ENDPOINT.setting("QUERY_PREFIX") == "query: "
    test = api.post("/models/embedding/test")
    assert (test["model"]["dimensions"], test["built_in"]["dimensions"]) == (512, 384)
    assert test["model"]["cosines"][0] > test["model"]["cosines"][1]
    assert server.requests[0]["input"][0] == f"query: {test['query']}"
    assert 'value="openai:e5"' in console.get("/spaces/support/settings").text

    api.configure(embedding_model="openai:e5")
    assert "support" in change(api, "embedding", 409, url="")["detail"]


def test_a_recall_with_the_built_in_model_reads_no_endpoint_settings(
    api, saved, django_assert_max_num_queries
):
    api.write("Likes tea")
    with django_assert_max_num_queries(100) as queries:
        assert api.recall("tea") == ["Likes tea"]
    assert [each for each in queries if EndpointSettings._meta.db_table in str(each["sql"])] == []

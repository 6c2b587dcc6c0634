import socket

import pytest


@pytest.fixture
def silent_url():
    """An address of our own at which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def test_with_no_server_it_says_how_to_start_one(run):
    assert "memory-admin serve" in run("spaces", exit_code=1).stderr


def test_a_server_that_has_stopped_is_named(run, silent_url, monkeypatch):
    monkeypatch.setattr("memory_admin.home.read_client", lambda: (silent_url, "key"))
    assert f"No server answers at {silent_url}" in run("spaces", exit_code=1).stderr


@pytest.mark.django_db(transaction=True)
def test_the_local_server_is_found_and_reached_without_a_proxy(
    run, live_server, space, admin_key, silent_url, monkeypatch
):
    monkeypatch.setattr("memory_admin.home.read_client", lambda: (live_server.url, admin_key))
    monkeypatch.setenv("http_proxy", silent_url)
    monkeypatch.setenv("no_proxy", "")
    assert "support" in run("spaces").stdout


@pytest.mark.django_db(transaction=True)
def test_the_local_key_is_not_sent_to_another_address(run, server, admin_key, silent_url, monkeypatch):
    monkeypatch.setattr("memory_admin.home.read_client", lambda: (silent_url, admin_key))
    monkeypatch.delenv("MEMORY_ADMIN_KEY")
    assert f"There is no key for {server.url}" in run("spaces", exit_code=1).stderr


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("MEMORY_ADMIN_KEY", "wrong", "refused the key"),
        ("MEMORY_ADMIN_KEY", "열쇠", "characters that no key has"),
        ("MEMORY_ADMIN_URL", "{url}/elsewhere", "not as the API does"),
        ("MEMORY_ADMIN_URL", "{url}port", "is not an address"),
        ("MEMORY_ADMIN_URL", "no-scheme", "must start with http://"),
    ],
)
def test_a_wrong_setting_is_named(run, server, monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value.format(url=server.url))
    assert message in run("spaces", exit_code=1).stderr

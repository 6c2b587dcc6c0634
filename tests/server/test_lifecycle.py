"""One installation's life, from its first start through crashes to a clean stop."""

import re
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.server.fixtures import Server, survivors, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    # Far longer than a socket's path may be.
    folder = tmp_path_factory.mktemp("lifecycle") / ("a long 이름 " * 12).strip()
    folder.mkdir()
    with Server(folder) as server:
        server.start().api("POST", "/spaces", slug="notes")
        yield server


def remember(server, content):
    return server.api("POST", "/spaces/notes/facts", content=content, scope={"user": "alice"})["id"]


def content_of(server, fact):
    return server.api("GET", f"/spaces/notes/facts/{fact}")["content"]


def test_the_printed_link_creates_the_first_admin_once(server):
    password = "correct horse battery"
    with httpx.Client(follow_redirects=True) as browser:
        form = browser.get(server.setup_link).text
        fields = dict.fromkeys(re.findall(r'name="(password\d?)"', form), password)
        fields |= {"username": "ada", "csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        page = browser.post(server.setup_link, data=fields)
    assert (page.status_code, page.url.path) == (200, "/spaces/notes/facts")
    assert 'name="csrfmiddlewaretoken"' not in httpx.get(server.setup_link).text


def test_a_killed_web_server_and_a_killed_worker_are_replaced(server):
    wait_for(lambda: len(server.descendants("qcluster")) == 5)
    cluster = server.descendants("qcluster")
    server.descendants("granian")[-1].kill()
    cluster[2].kill()

    wait_for(lambda: not survivors(cluster) and len(server.descendants("qcluster")) == 5)
    wait_for(server.answers)
    assert content_of(server, remember(server, "Has a dog")) == "Has a dog"


def test_a_killed_postgres_is_started_again(server):
    fact = remember(server, "Lives in Ulsan")
    web = server.descendants("granian")
    server.descendants("bin/postgres")[0].kill()

    wait_for(lambda: not survivors(web) and server.answers())
    assert content_of(server, fact) == "Lives in Ulsan"


def test_after_everything_is_killed_acknowledged_facts_are_there(server):
    fact = remember(server, "Prefers e-mail")
    everything = server.descendants()
    server.process.kill()
    for process in everything:
        with suppress(psutil.NoSuchProcess):
            process.kill()

    assert content_of(server.start(), fact) == "Prefers e-mail"


def test_the_server_that_follows_a_killed_one_leaves_nothing_running_on_sigterm(server):
    fact = remember(server, "문자 알림을 원해요")
    orphans = server.descendants()
    server.process.kill()
    assert content_of(server.start(), fact) == "문자 알림을 원해요"
    children = server.descendants()

    assert server.stop() == 0
    wait_for(lambda: not survivors([*orphans, *children]), seconds=5)
    assert not (server.home / "postgres/postmaster.pid").exists()

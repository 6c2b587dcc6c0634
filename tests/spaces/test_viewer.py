import re

from django.urls import resolve

from spaces.read_only import POSTS_OPEN_TO_VIEWERS
from tests.conftest import log_in, person
from tests.test_routes import cast  # noqa: F401

POSTS_TO = re.compile(r'hx-post="([^"?]+)|<form[^>]*method="post"(?: action="([^"]+))?')


def test_no_page_that_a_viewer_is_led_to_offers_a_change(cast, client, space):  # noqa: F811
    log_in(client, person("vera", "viewer", space))
    waiting, seen, offered = ["/", "/spaces/support/facts?state=all", "/runs/failed"], set(), set()
    while waiting:
        page = client.get(address := waiting.pop())
        assert page.status_code == 200, address
        here = address.partition("?")[0]
        offered |= {(here, resolve(a or b or here).view_name) for a, b in POSTS_TO.findall(page.text)}
        for link in re.findall(r'<a [^>]*href="([/?][^"#]*)', page.text):
            link = (here + link if link.startswith("?") else link).replace("&amp;", "&")
            path, _mark, query = link.partition("?")
            kind = resolve(path).view_name, query.partition("=")[0]
            if kind not in seen and not path.startswith("/api/"):
                seen.add(kind)
                waiting.append(link)
    assert {name for name, _query in seen} >= {"facts", "review", "customer", "insights", "log", "graph"}
    harmless = POSTS_OPEN_TO_VIEWERS | {"login", "logout", "set_language"}
    assert {each for each in offered if each[1] not in harmless} == set()


def test_a_viewers_session_reads_through_the_api_and_cannot_write(client, space):
    log_in(client, person("vera", "viewer", space))
    assert client.post("/api/v1/spaces/support/recall", {}, "application/json").status_code == 200
    refused = client.post("/api/v1/spaces/support/facts", {"content": "Likes tea"}, "application/json")
    assert (refused.status_code, refused.json()["detail"]) == (403, "A viewer can only read.")

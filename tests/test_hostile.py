"""Input that cannot be stored is refused, and input that looks like code stays text."""

import csv
import io
import json
import re
from functools import partial
from itertools import islice, product
from urllib.parse import quote, urlencode

import pytest

from spaces.actions.keys import create_key
from tests.client import Api, work
from tests.routes import API, MEM0, OTHER_PROTOCOLS, PAGES
from tests.test_routes import attempt, cast, filled  # noqa: F401 (`cast` is a fixture)

HUGE = 10**30
SURROGATE = "a\ud800b"
UNSTORABLE = ["a\x00b", SURROGATE, HUGE]
# It has no slash, so that it can be an id.
CODE = """=1+1"'><img src=x onerror=alert(1)><script>{{ 1337|add:1 }}{% now 'Y' %}"""
TEXT_FILTERS = ["q", "query", "contains", "run", "verb"]
ID_FILTERS = ["fact", "event", "actor", "job"]


def escaped(value):
    return quote(str(value), errors="surrogatepass")


def spoilt(body, bad, is_nested=False):
    """The body, with each of its values, in turn replaced, and with a bad key in each inner map."""
    if isinstance(body, dict):
        for name, value in body.items():
            yield from (body | {name: each} for each in spoilt(value, bad, True))
        if is_nested and bad != HUGE:
            yield body | {bad: "a"}
    elif isinstance(body, list):
        yield from ([each, *body[1:]] for each in spoilt(body[0], bad))
    elif bad != HUGE or isinstance(body, int):
        yield bad


def addresses(method, path, rows, bad):
    """A huge number goes where ids do, and bad text everywhere else."""
    for name in re.findall(r"\{(\w+)\}", path):
        if name.endswith("_id") == (bad == HUGE) and (name != "slug" or path.count("{") == 1):
            yield path.format(**rows | {name: escaped(bad)})
    if method == "GET":
        bare = path.format(**rows).partition("?")[0]
        filters = dict.fromkeys(ID_FILTERS if bad == HUGE else TEXT_FILTERS, bad)
        yield f"{bare}?{urlencode(filters, errors='surrogatepass')}"


def failures(client, requests, **headers):
    client.raise_request_exception = False
    responses = {each: attempt(partial(client.generic, *each, headers=headers)) for each in requests}
    return [request for request, response in responses.items() if response.status_code >= 500]


def test_no_call_fails_on_what_cannot_be_stored(cast, admin_key, agent, client):  # noqa: F811
    found = []
    for route, bad in product(API + OTHER_PROTOCOLS, UNSTORABLE):
        method, path, roles, body = route
        path, body = ("/api/v1" if route in API else "") + path, filled(body, cast)
        requests = [(url, body) for url in addresses(method, path, cast, bad)]
        # The parser refuses a surrogate wherever it is, so one body with it is enough.
        bodies = islice(spoilt(body or {}, bad), 1 if bad == SURROGATE else None)
        requests += [(path.format(**cast), each) for each in bodies]
        found += failures(
            client,
            [(method, url, json.dumps(each or {}), "application/json") for url, each in requests],
            Authorization=f"{'Token' if MEM0 in path else 'Bearer'} {admin_key if 'admin' in roles else agent.key}",
            Accept="application/json, text/event-stream",
        )
    assert not found


def form_fields(console, url):
    page = attempt(lambda: console.get(url))
    is_page = page.get("Content-Type", "").startswith("text/html")
    return re.findall(r'<(?:input|textarea|select)[^>]* name="(\w+)"', page.text) if is_page else []


def test_no_page_fails_on_what_cannot_be_stored(cast, console):  # noqa: F811
    requests = []
    for method, path, _roles, body in (page for page in PAGES if page[1] != "/logout"):
        url, body = path.format(**cast), filled(body, cast) or {}
        fields = form_fields(console, url)
        for bad in UNSTORABLE:
            requests += [(method, each, body) for each in addresses(method, path, cast, bad)]
            requests += [("POST", url, body | {name: bad}) for name in body]
            if fields:
                requests.append(("POST", url, dict.fromkeys(fields, bad) | body))
    encoded = [
        (method, url, urlencode(body, errors="surrogatepass"), "application/x-www-form-urlencoded")
        for method, url, body in requests
    ]
    assert not failures(console, encoded)


@pytest.mark.parametrize("bad", ["a\x00b", "a\xed\xa0\x80b", "9" * 5000], ids=["NUL", "surrogate", "huge"])
def test_no_header_fails_a_request(bad, console, admin):
    login = urlencode({"username": "admin", "password": "wrong"})
    requests = [
        ("GET", "/"),
        ("GET", "/api/v1/spaces"),
        ("POST", "/login", login, "application/x-www-form-urlencoded"),
    ]
    names = [
        "Host",
        "Origin",
        "Referer",
        "User-Agent",
        "Accept",
        "Accept-Language",
        "Content-Length",
        "HX-Target",
    ]
    headers = [{name: bad} for name in names] + [{"Authorization": f"Bearer {bad}"}]
    headers += [{"Cookie": f"{name}={bad}"} for name in ("sessionid", "csrftoken", "messages", "zone")]
    headers += [{"Cookie": 'sessionid="aaaaaaaa\\000"'}]
    assert not [list(each) for each in headers if failures(console, requests, **each)]


@pytest.fixture
def coded(api, space, support):
    """The ids of rows that have `CODE` in every field that takes it."""
    scope = {"customer": CODE, "agent": "helper", CODE: CODE}
    fact = {
        "scope": scope,
        "metadata": {CODE: CODE},
        "quote": CODE,
        "run": CODE,
        "key": CODE,
        "summary": CODE,
    }
    api.configure(name=CODE, single_valued=[CODE])
    attached = [{"space": "support", "auto_remember": True}]
    api.post("/agents", {"slug": "helper", "remember_description": CODE, "spaces": attached})
    desk = Api(create_key(None, CODE, "agent", agent="helper", pinned={"customer": CODE})[1])
    create_key(None, CODE, "operator", [space])
    api.call(
        "PUT", "/attributes/mine", {"label": CODE, "type": "choice", "choices": [CODE], "description": CODE}
    )
    api.call("PUT", "/presets/mine", {})
    # These names are slugs, which cannot hold it.
    api.post("/agents", {"slug": CODE}, status=422)
    api.post("/spaces", {"slug": CODE}, status=422)
    api.post("/people", {"username": CODE, "password": "a long new password", "role": "admin"}, status=422)
    api.call("PUT", f"/attributes/{escaped(CODE)}", {}, status=422)
    api.call("PUT", f"/presets/{escaped(CODE)}", {}, status=422)
    written = api.write(f"{CODE} [link](javascript:alert(1))", kind="note", **fact)
    api.replace(written, CODE)
    api.write_all([f"{CODE} 1", f"{CODE} 2"], **fact)
    entities = [{"entity": f"n:{CODE}", "name": CODE, "aliases": [CODE], "attributes": {CODE: CODE}}]
    api.post("entities", {"entities": entities})
    api.post("triples", {"triples": [{"subject": f"n:{CODE}", "relationship": "to", "object": "n:b"}]})
    desk.post("/conversations", {"id": CODE, "customer": CODE, "channel": "phone", "name": CODE})
    desk.recall(CODE, scope=scope, run=CODE)
    said = [{"role": role, "text": f"My name is {CODE}"} for role in ("customer", "agent", "tool")]
    job = desk.post(f"/conversations/{escaped(CODE)}/end", {"messages": said})["job"]
    api.call("PATCH", f"/customers/{escaped(CODE)}", {"attributes": {"mine": CODE}})
    work()
    return {
        "slug": space.slug,
        "agent": "helper",
        "name": "mine",
        "username": support.username,
        "customer": escaped(CODE),
        "run": escaped(CODE),
        "fact_id": written["id"],
        "event_id": written["event"],
        "job_id": job,
        "report_id": api.consolidate(dry_run=True)["event"],
    }


def test_code_stays_text_on_every_page(coded, console):
    showing = set()
    for _method, path, _roles, _body in PAGES:
        if set(re.findall(r"\{(\w+)\}", path)) <= coded.keys():
            url = path.format(**coded)
            for query in ({}, {"q": CODE, "query": CODE, "scope": json.dumps({CODE: CODE})}):
                page = console.get(url, query_params=query or None)
                if page["Content-Type"].startswith("text/html"):
                    assert not re.search(r"<img src=.?x|<script>\{|>1338\{|href=.javascript:", page.text), url
                    if "&lt;script&gt;{{ 1337|add:1 }}" in page.text:
                        showing.add(path)
    assert showing >= {
        "/",
        "/keys",
        "/attributes",
        "/customers/{customer}",
        "/runs/{run}",
        "/spaces/{slug}/log",
    }


def test_a_formula_stays_text_in_a_spreadsheet(coded, api):
    text = b"".join(api.send("GET", "export", format="csv").streaming_content).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert any(CODE in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith("=")]


@pytest.mark.parametrize(("offset", "status"), [("+15:59", 200), ("+16:00", 422), ("-20:00", 422)])
def test_an_offset_that_no_place_has_is_refused(api, offset, status):
    moment = f"2026-07-13T19:23:07{offset}"
    api.call("GET", "/events", status=status, since=moment)
    api.post("facts", {"content": "Keeps bees", "observed_at": moment}, status)

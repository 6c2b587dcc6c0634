import re
import time
from io import StringIO
from threading import Event

import pytest
from django.core.management import call_command
from standardwebhooks import Webhook, WebhookVerificationError

from spaces.models import Job
from tests.client import tables_holding
from tests.webhooks.conftest import deliveries, tick
from webhooks import models, sending
from webhooks.actions import delivering
from webhooks.tasks import announce


def test_a_wanted_change_is_sent_once_signed_and_as_the_feed_has_it(api, hook, receiver, monkeypatch):
    monkeypatch.setenv(
        "HTTP_PROXY", f"http://127.0.0.1:{receiver.server_port}"
    )  # A proxy is sent whole URLs.
    api.exclude(api.write("Keeps bees", scope={"customer": "고객 1"}))
    tick()
    tick()
    ((path, headers, body),) = receiver.requests
    assert path == "/hook"
    assert [Webhook(hook["secret"]).verify(body, headers)] == api.get("/feed", events="write")["items"]
    (delivery,) = deliveries(api, hook)
    assert (delivery["status"], delivery["message"], delivery["type"]) == (
        "delivered",
        headers["webhook-id"],
        "write",
    )
    assert tables_holding("own words") == set()


def test_a_webhook_is_sent_nothing_from_before_it_was_made_or_after_it_is_deleted(api, receiver):
    api.write("Keeps bees")
    hook = api.post("/webhooks", {"url": receiver.url})
    tick()
    api.write("Drives a van")
    announce()
    api.call("DELETE", f"/webhooks/{hook['id']}")
    tick()
    assert receiver.requests == []


def test_the_secret_shows_once_and_can_be_replaced(api, hook, receiver):
    call_command("dumpdata", "webhooks", "spaces", stdout=(dump := StringIO()))
    assert "secret" not in api.all("/webhooks")[0]
    assert models.Webhook.objects.get().encrypted_secret not in dump.getvalue()
    assert tables_holding(hook["secret"].removeprefix("whsec_")) == set()
    new = api.post(f"/webhooks/{hook['id']}/secret")["secret"]
    api.write("Keeps bees")
    tick()
    ((_path, headers, body),) = receiver.requests
    assert Webhook(new).verify(body, headers)["type"] == "write"
    with pytest.raises(WebhookVerificationError):
        Webhook(hook["secret"]).verify(body, headers)


def test_a_failure_is_retried_ever_later_then_given_up_and_can_be_resent(api, hook, receiver, later):
    receiver.answer = lambda request: 500
    api.write("Keeps bees", scope={"customer": "c-quillwort"})
    tick()
    later(seconds=0)
    for attempts, seconds in enumerate(delivering.RETRY_SECONDS, 1):
        later(seconds=seconds - 2)
        tick()
        assert len(receiver.requests) == attempts
        later(seconds=2)
        tick()
    (delivery,) = deliveries(api, hook)
    assert (delivery["status"], delivery["attempts"], delivery["response_status"]) == ("failed", 9, 500)

    receiver.answer = lambda request: 204
    api.post("/customers/c-quillwort/erase")
    api.post(f"/webhooks/{hook['id']}/deliveries/{delivery['id']}/resend")
    tick()
    assert deliveries(api, hook)[0]["status"] == "delivered"
    assert len({each["id"] for each in receiver.messages}) == 1
    assert [each["data"]["scope"] for each in receiver.messages[-2:]] == [{"customer": "c-quillwort"}, None]


def test_a_redirect_is_not_followed(api, hook, receiver):
    receiver.answer = lambda request: 307
    api.write("Keeps bees")
    tick()
    assert (len(receiver.requests), deliveries(api, hook)[0]["error"]) == (1, "redirect")


def test_a_receiver_that_drips_is_cut_off(api, hook, receiver, monkeypatch):
    def drip(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nSlow: ")
        while True:
            request.wfile.write(b"a")
            time.sleep(0.02)

    monkeypatch.setattr(sending, "TOTAL_SECONDS", 0.3)
    receiver.answer = drip
    api.write("Keeps bees")
    tick()
    assert deliveries(api, hook)[0]["error"] == "timeout"


def test_a_receiver_that_hangs_holds_up_no_other_and_is_then_left_alone(api, hook, receiver, later):
    healthy = api.post("/webhooks", {"url": f"{receiver.url}/healthy", "events": ["write"]})
    served, waits = Event(), []

    def count(path):
        return [each[0] for each in receiver.requests].count(path)

    def answer(request):
        if request.path == "/hook":
            waits.append(served.wait(8))
            return None
        if count("/healthy") == 6:
            served.set()
        return 200

    receiver.answer = answer
    for number in range(6):
        api.write("Keeps bees", scope={"customer": str(number)})
    later(minutes=5)
    announce()
    announce()
    assert Job.objects.filter(kind=Job.Kind.WEBHOOKS).count() == 1
    tick()
    assert waits == [True] * delivering.REQUESTS_A_RECEIVER
    assert {each["status"] for each in deliveries(api, healthy)} == {"delivered"}

    later(seconds=6)
    tick()
    assert count("/hook") == delivering.REQUESTS_A_RECEIVER + 1
    receiver.answer = lambda request: 200
    later(minutes=1)
    tick()
    assert {each["status"] for each in deliveries(api, hook)} == {"delivered"}


def test_an_admin_adds_a_webhook_and_resends_in_the_console(api, console, receiver, hosts):
    hosts["inside.test"] = ["10.0.0.1"]
    assert "not public" in console.post("/webhooks/new", {"url": "http://inside.test"}).text
    secret = re.search(r"whsec_[^<]+", console.post("/webhooks/new", {"url": receiver.url}).text)[0]
    api.write("Keeps bees")
    tick()
    page = console.get(f"/webhooks/{api.all('/webhooks')[0]['id']}").text
    assert secret not in page
    console.post(re.search(r'hx-post="([^"]+/resend)"', page)[1])
    tick()
    assert [Webhook(secret).verify(body, headers)["type"] for _path, headers, body in receiver.requests] == [
        "write"
    ] * 2

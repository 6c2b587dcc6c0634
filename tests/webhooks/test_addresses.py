"""The resolver is the `hosts` fixture, and nothing here opens a connection."""

from ipaddress import ip_address

import httpx
import pytest

from webhooks import sending
from webhooks.addresses import is_allowed

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 168.63.129.16 169.254.1.1 172.16.0.1 192.0.0.192 192.0.2.1
    192.168.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::10.0.0.1 ::ffff:127.0.0.1 ::ffff:169.254.1.1
    ::ffff:100.64.0.1 ::ffff:0:a00:1 64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 2001:db8::1 2002:7f00:1:: fc00::1 fe80::1%eth0
    fec0::1 ff0e::1
"""


def allowed(listed):
    return [each for each in listed.split() if is_allowed(ip_address(each))]


def test_only_public_addresses_and_listed_networks_are_allowed(settings):
    settings.WEBHOOK_NETWORKS = []
    assert allowed(NOT_PUBLIC) == []
    assert len(allowed("11.0.0.1 ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2a00::1")) == 4
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32", "fc00::/7"]
    assert allowed(NOT_PUBLIC) == ["127.0.0.1", "::ffff:127.0.0.1", "fc00::1"]


def test_a_webhook_that_leads_inside_or_is_malformed_is_not_saved(api, hosts, settings):
    settings.WEBHOOK_NETWORKS = []
    hosts |= {"mixed.test": ["11.0.0.1", "10.0.0.1"], "127.0.0.1": ["127.0.0.1"], "::1": ["::1"]}
    causes = {
        **dict.fromkeys(
            ["https://mixed.test", "http://2130706433/", "http://0x7f.1", "http://[::1]:80"], "not public"
        ),
        **dict.fromkeys(
            ["", "file:///hook", "receiver.test", "http://a.test:99999", "http://"], "http or https"
        ),
        "https://me:pass@a.test/": "password",
    }
    for url, cause in causes.items():
        assert cause in api.post("/webhooks", {"url": url}, status=422)["detail"], url
    assert (
        "write"
        in api.post("/webhooks", {"url": "https://a.test", "events": ["recall"]}, status=422)["detail"]
    )
    assert api.all("/webhooks") == []


@pytest.fixture
def transport(monkeypatch):
    """Records requests in place of the network. The first address never accepts."""
    requests = []

    def answer(request):
        requests.append(request)
        if len(requests) == 1:
            raise httpx.ConnectError("refused")
        return httpx.Response(204)

    monkeypatch.setattr(httpx, "AsyncHTTPTransport", lambda verify: httpx.MockTransport(answer))
    return requests


def test_a_request_goes_to_the_checked_addresses_under_its_own_name(hosts, transport):
    hosts["a.test"] = ["2a00::1", "11.0.0.1"]
    assert sending.send("https://a.test:8443/hook?a=1", "whsec_AAAA", "1", b"{}") == sending.Outcome(204)
    assert [str(each.url) for each in transport] == [
        "https://[2a00::1]:8443/hook?a=1",
        "https://11.0.0.1:8443/hook?a=1",
    ]
    assert (transport[1].headers["host"], transport[1].extensions["sni_hostname"]) == (
        "a.test:8443",
        "a.test",
    )


@pytest.mark.parametrize(("found", "error"), [(["10.0.0.1"], "address"), ([], "unknown_host")])
def test_a_name_is_checked_again_at_each_connection(hosts, transport, settings, found, error):
    hosts["a.test"], settings.WEBHOOK_NETWORKS = found, []
    assert sending.send("https://a.test/", "whsec_AAAA", "1", b"{}").error == error
    assert transport == []

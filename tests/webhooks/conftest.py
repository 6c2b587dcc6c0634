import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.client import work
from tests.customers.conftest import desk  # noqa: F401
from webhooks.tasks import announce


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((self.path, dict(self.headers), body))
        if status := self.server.answer(self):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(b"the receiver's own words")

    def log_message(self, *arguments):
        pass


class Receiver(ThreadingHTTPServer):
    """On loopback. Set `answer` to a function from the request to a status."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answer = [], lambda request: 200
        self.url = f"http://receiver.test:{self.server_port}"

    @property
    def messages(self):
        return [json.loads(body) for _path, _headers, body in self.requests]

    def handle_error(self, request, address):
        """The sender hangs up without reading the body."""


@pytest.fixture
def receiver(hosts, settings):
    hosts["receiver.test"], settings.WEBHOOK_NETWORKS = ["127.0.0.1"], ["127.0.0.1/32"]
    with Receiver() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def hook(api, receiver):
    return api.post("/webhooks", {"url": f"{receiver.url}/hook", "events": ["write"]})


def tick():
    """A second in the life of a worker."""
    announce()
    work()


def deliveries(api, hook):
    return api.all(f"/webhooks/{hook['id']}/deliveries")

"""A real server, and a proxy before it that fails on request."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import httpx
import pytest

from runs.models import Run
from spaces.actions.keys import create_key


class Proxy(ThreadingHTTPServer):
    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.target = httpx.Client(base_url=target, timeout=60)
        self.fault = None  # "down" or "hang".
        self.loses = []  # Ends of paths. The next call to each is made, and its answer is lost.
        self.closing = Event()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        proxy, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if proxy.fault == "hang":
            proxy.closing.wait()
            return
        if proxy.fault == "down":
            self.send_error(502)
            return
        headers = {name: self.headers[name] for name in ("Authorization", "Content-Type")}
        answer = proxy.target.post(self.path, content=body, headers=headers)
        if lost := next((end for end in proxy.loses if self.path.endswith(end)), None):
            proxy.loses.remove(lost)
            return
        self.send_response(answer.status_code)
        self.end_headers()
        self.wfile.write(answer.content)

    def log_message(self, *args):
        """It would only be noise."""


@pytest.fixture
def proxy(live_server):
    with Proxy(live_server.url) as server, server.target:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def agent_key(transactional_db, api, space):
    """Of the agent "helper", which knows one thing about the customer c-1."""
    api.post("/agents", {"slug": "helper", "spaces": [{"space": "support", "auto_remember": True}]})
    api.write("Always orders the salad without dressing", scope={"customer": "c-1", "agent": "helper"})
    return create_key(None, "helper", "agent", agent="helper")[1]


def transcripts():
    return [[(turn["role"], turn["text"]) for turn in run.messages] for run in Run.objects.order_by("id")]


def all_ended():
    return not Run.objects.filter(ended_at=None).exists()

"""Servers on loopback that can be told to fail."""

import json
import select
import socket
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from random import Random
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Event, Thread


class StandIn(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, handler: type[BaseRequestHandler], upstream: str = "") -> None:
        super().__init__(("127.0.0.1", 0), handler)
        self.port, self.upstream = self.server_address[1], upstream
        self.working = Event()
        self.working.set()

    @contextmanager
    def serving(self) -> Iterator["StandIn"]:
        with self:
            Thread(target=self.serve_forever, daemon=True).start()
            try:
                yield self
            finally:
                self.shutdown()

    @contextmanager
    def failing(self) -> Iterator[None]:
        self.working.clear()
        try:
            yield
        finally:
            self.working.set()


class Relay(BaseRequestHandler):
    """Passes bytes to and from a Unix socket. Failing, it drops its connections and leaves new ones unanswered."""

    server: StandIn

    def handle(self) -> None:
        if not self.server.working.is_set():
            self.server.working.wait()
            return
        with socket.socket(socket.AF_UNIX) as upstream, suppress(ConnectionError):
            upstream.connect(self.server.upstream)
            self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            other = {self.request: upstream, upstream: self.request}
            while self.server.working.is_set():
                for ready in select.select(list(other), [], [], 0.05)[0]:
                    if not (data := ready.recv(2**16)):
                        return
                    other[ready].sendall(data)


class Model(BaseHTTPRequestHandler):
    """An OpenAI-compatible endpoint that finds nothing in any transcript. Failing, it hangs."""

    server: StandIn

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.working.is_set():
            self.server.working.wait()
            return
        if self.path.endswith("/embeddings"):
            answer = {"data": [{"embedding": vector(text)} for text in request["input"]]}
        else:
            lists = request["response_format"]["json_schema"]["schema"]["properties"]
            answer = {"choices": [{"message": {"content": json.dumps({name: [] for name in lists})}}]}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, format: str, *args: object) -> None:
        """Requests would drown the script's findings."""


def vector(text: str) -> list[float]:
    random = Random(zlib.crc32(text.encode()))
    return [random.gauss() for _ in range(64)]

"""A stand-in for an OpenAI-compatible server, on the loopback interface."""

import json
from base64 import b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Lock, Thread

import numpy as np
import pytest

from facts.embedding import local

DIMENSIONS = 512


class Endpoint(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.down = False
        self.hang = False
        self.base64 = False
        self.refuses = None  # A word that makes an embedding request fail.
        self.short_answers = 0  # How many of the next embeddings have half the dimensions.
        # Chat replies, in order, with the last repeated: a dict as JSON content, a str as is, an int as a status.
        # A function is given the request, and returns one of those, or a whole response.
        self.replies = []
        # A status and the bytes of a body, with which to answer every call.
        self.raw = None
        self.requests = []
        self.headers = []
        self.closing = Event()
        self._turn = Lock()

    def answer(self, path, request):
        if self.down:
            return failure(503)
        if self.raw:
            return self.raw
        if path == "/v1/embeddings":
            return self._embeddings(request)
        if path == "/v1/chat/completions":
            return self._completion(request)
        return failure(404)

    def _embeddings(self, request):
        texts = [request["input"]] if isinstance(request["input"], str) else request["input"]
        if self.refuses and self.refuses in " ".join(texts):
            return failure(500)
        vectors = local.load(local.DEFAULT_MODEL).embed(texts)
        padded = np.pad(vectors, [(0, 0), (0, DIMENSIONS - vectors.shape[1])])
        if self.short_answers:
            self.short_answers, padded = self.short_answers - 1, padded[:, : DIMENSIONS // 2]
        data = [
            {
                "object": "embedding",
                "index": index,
                "embedding": b64encode(vector.tobytes()).decode() if self.base64 else vector.tolist(),
            }
            for index, vector in enumerate(padded)
        ]
        return success(object="list", model=request["model"], data=data)

    def _completion(self, request):
        with self._turn:
            reply = self.replies.pop(0) if len(self.replies) > 1 else self.replies[0]
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, tuple):
            return reply
        if isinstance(reply, int):
            return failure(reply)
        message = {"role": "assistant", "content": reply if isinstance(reply, str) else json.dumps(reply)}
        return success(
            id="chatcmpl-1",
            object="chat.completion",
            created=0,
            model=request["model"],
            choices=[{"index": 0, "message": message, "finish_reason": "stop"}],
            usage={"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120},
        )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.headers.append(self.headers)
        if self.server.hang:
            self.server.closing.wait()
            return
        status, body, *headers = self.server.answer(self.path, request)
        self.send_response(status)
        for header in headers:
            self.send_header(*header)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        """Requests are kept in `Endpoint.requests`, so printing them would only be noise."""


def success(**body):
    return 200, json.dumps(body).encode()


def failure(status):
    return status, json.dumps({"error": {"message": "The stand-in was told to fail."}}).encode()


def rejected(message):
    return 400, json.dumps({"error": {"message": message}}).encode()


def busy(seconds):
    return *failure(429), ("Retry-After", str(seconds))


@pytest.fixture
def endpoint(monkeypatch):
    """The embeddings endpoint in use. Its vectors are the default model's, padded with zeros."""
    with Endpoint() as server:
        Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_URL", server.url)
        monkeypatch.delenv("MEMORY_ADMIN_EMBEDDING_KEY", raising=False)
        yield server
        server.closing.set()
        server.shutdown()

"""A throw-away installation, run and reached the way users do."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx

COMMAND = str(Path(sys.executable).with_name("memory-admin"))


def read_lines(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Caller:
    def __init__(self, url: str, key: str) -> None:
        self.key = key
        self.http = httpx.Client(
            base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {key}"}, timeout=3600
        )

    def call(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        response = self.http.request(method, path, json=body, params=query)
        if not response.is_success:
            raise RuntimeError(f"{method} {path}: {response.status_code} {response.text}")
        return response.json()

    def post(self, path: str, /, **body: Any) -> Any:
        return self.call("POST", path, body)

    def items(self, path: str, **query: Any) -> Iterator[dict[str, Any]]:
        while True:
            page = self.call("GET", path, limit=200, **query)
            yield from page["items"]
            if not page["next"]:
                return
            query["cursor"] = page["next"]

    def finish(self, job: int) -> dict[str, Any]:
        while (state := self.call("GET", f"/jobs/{job}"))["status"] in ("queued", "running"):
            time.sleep(0.1)
        if state["status"] == "failed":
            raise RuntimeError(state["error"])
        return state["result"]


class Installation:
    def __init__(self, home: Path, checkout: Path | None = None) -> None:
        self.port = free_port()
        self.home, self.checkout = home, checkout
        self.url = f"http://127.0.0.1:{self.port}"
        others = ("DATABASE_URL", "MEMORY_ADMIN_URL", "MEMORY_ADMIN_KEY")
        self.env = {name: value for name, value in os.environ.items() if name not in others}
        self.env["MEMORY_ADMIN_HOME"] = str(home)
        if checkout:
            self.env["PYTHONPATH"] = str(checkout)

    def start(self) -> None:
        command = [COMMAND, "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=self.env, cwd=self.checkout, stdout=subprocess.DEVNULL)
        with httpx.Client() as http:
            while self.process.poll() is None:
                with suppress(httpx.TransportError):
                    if http.get(f"{self.url}/healthz").is_success:
                        return
                time.sleep(0.02)
        raise RuntimeError("The server did not start.")

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()

    def run(self, *arguments: str | Path, **options: Any) -> str:
        command = [COMMAND, *arguments]
        return subprocess.run(
            command, env=self.env, check=True, stdout=subprocess.PIPE, text=True, **options
        ).stdout

    def caller(self, role: str, *options: str) -> Caller:
        return Caller(self.url, self.run("key", "create", "benchmark", "--role", role, *options).strip())


@contextmanager
def running(kept: Path | None = None, checkout: Path | None = None) -> Iterator[Installation]:
    with tempfile.TemporaryDirectory(prefix="memory-admin-benchmark-") as home:
        installation = Installation(kept or Path(home), checkout)
        installation.start()
        try:
            yield installation
        finally:
            installation.stop()

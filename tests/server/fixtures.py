"""Real servers, started the way an operator starts them."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import psycopg
import pytest

COMMAND = str(Path(sys.executable).with_name("memory-admin"))


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def log_in(url, username, password, headers=()):
    """Cookies are passed by hand, as httpx keeps secure ones off plain HTTP."""
    token = httpx.get(f"{url}/login", headers=headers).cookies["csrftoken"]
    fields = {"username": username, "password": password, "csrfmiddlewaretoken": token}
    return httpx.post(f"{url}/login", data=fields, headers={"Cookie": f"csrftoken={token}", **dict(headers)})


def survivors(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


class Server:
    """One installation: `url`, an admin's `key`, its `home`, and the `env` in which commands find it."""

    command = COMMAND

    def __init__(self, folder, **env):
        self.home = folder / "home"
        self.log = folder / "serve.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self.key = None
        ours = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "MEMORY_ADMIN_KEY", "MEMORY_ADMIN_URL")
        inherited = {name: value for name, value in os.environ.items() if name not in ours}
        self.env = inherited | {"MEMORY_ADMIN_HOME": str(self.home)} | env

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process:
            self.stop()

    def start(self, *options):
        self.launch("serve", *options).wait_until_running()
        self.key = self.key or self.run("key", "create", "tests", "--role", "admin").stdout.strip()
        return self

    def launch(self, role, *options):
        address = ["--port", str(self.port)] if role in ("serve", "web") else []
        with self.log.open("w") as log:
            command = [self.command, role, *address, *options]
            self.process = subprocess.Popen(command, env=self.env, stdout=log, stderr=log)
        return self

    def wait_until_running(self):
        # The first start on a machine downloads the model.
        wait_for(lambda: "is running" in self.output or self.process.poll() is not None, seconds=900)
        assert self.process.poll() is None, self.output
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(timeout=90)

    def run(self, *arguments, check=True, **options):
        result = subprocess.run(
            [self.command, *arguments], env=self.env, capture_output=True, text=True, timeout=120, **options
        )
        assert not (check and result.returncode), result.stderr
        return result

    def api(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        response = httpx.request(
            method, f"{self.url}/api/v1{path}", json=body or None, headers=headers, timeout=60
        )
        assert response.is_success, response.text
        return response.json()

    def answers(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"{self.url}/healthz").status_code == 200
        return False

    def descendants(self, named=""):
        found = survivors(psutil.Process(self.process.pid).children(recursive=True))
        return [process for process in found if named in _title(process)]

    @property
    def socket_folder(self):
        return (self.home / "postgres/postmaster.pid").read_text().splitlines()[4]

    def connect(self):
        url = self.env.get("DATABASE_URL") or f"postgres://memory_admin@/?host={self.socket_folder}"
        return psycopg.connect(url, autocommit=True)

    @property
    def output(self):
        return self.log.read_text()

    @property
    def setup_link(self):
        return wait_for(lambda: re.search(r"http\S+/setup/\S+", self.output))[0]


def _title(process):
    with suppress(psutil.NoSuchProcess):
        return " ".join(process.cmdline())
    return ""


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A running server that tests share. Use spaces of your own in it, and leave it running."""
    with Server(tmp_path_factory.mktemp("served")) as server:
        yield server.start()

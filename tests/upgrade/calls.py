"""Calls that work on every version, since they use only the HTTP API."""

import httpx

from tests.server.fixtures import Server, wait_for

# Tasks in the dump's queue are signed with it, as they would be with a data folder's own secret.
SECRET = "an invented secret for the upgrade fixtures"


class Caller:
    def __init__(self, server, key=None, cookies=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        # Loading the system's certificates takes longer than a call, and this is plain HTTP on loopback.
        self.http = httpx.Client(
            base_url=f"{server.url}/api/v1", headers=headers, cookies=cookies, timeout=60, verify=False
        )

    def __call__(self, method, path, **body):
        response = self.http.request(method, path, json=body if method != "GET" else None)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response.json()

    def items(self, path):
        page = self("GET", f"{path}{'&' if '?' in path else '?'}limit=200")
        assert not page["next"]
        return page["items"]

    def status(self, path):
        return self.http.get(path).status_code

    def finish(self, job):
        wait_for(lambda: self("GET", f"/jobs/{job}")["status"] in ("done", "failed"))
        finished = self("GET", f"/jobs/{job}")
        assert finished["status"] == "done", finished["error"]
        return finished["result"]


def worker_beside(server: Server) -> Server:
    """Not yet launched. Apart from the web server, it can be held back while a job has to stay queued."""
    worker = Server(server.home.parent)
    worker.command, worker.env, worker.log = server.command, server.env, server.log.with_name("worker.log")
    return worker


def turns(*texts):
    return [{"role": ("customer", "agent")[turn % 2], "text": text} for turn, text in enumerate(texts)]

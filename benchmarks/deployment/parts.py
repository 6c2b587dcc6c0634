"""The parts of a deployment, each a process of its own on loopback."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
import psycopg

from benchmarks.faults.harness import ANSWER_SECONDS, wait_for
from benchmarks.installation import COMMAND, Caller, Installation, free_port
from memory_admin.server import binaries

MANUAL = Path(__file__).parents[2] / "docs/operating.md"
HOST = "memory.example.com"
# Postgres and PgBouncer refuse to run as root.
UNPRIVILEGED: dict[str, Any] = {"user": "nobody"} if os.geteuid() == 0 else {}


def snippet(language: str, replacements: dict[str, str]) -> str:
    """The manual's own text, with only addresses and paths changed."""
    (text,) = re.findall(rf"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    for old, new in replacements.items():
        if old not in text:
            raise LookupError(f"The manual's {language} block no longer has {old!r}.")
        text = text.replace(old, new)
    return text


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Site(ExitStack):
    """Stops whatever it started, last first."""

    def __init__(self) -> None:
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="memory-admin-site-")))
        self.folder.chmod(0o711)
        self.secret = uuid4().hex

    def room(self, user: str | None = None) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        if user:
            shutil.chown(folder, user)
        return folder

    def spawn(self, *command: str | Path, **options: Any) -> subprocess.Popen:
        process = self.enter_context(subprocess.Popen(command, **options))
        self.callback(process.terminate)
        return process


class Postgres:
    """As a hosted one is: on TCP, with a password, an owner who is no superuser, and a local time zone."""

    def __init__(self, site: Site) -> None:
        self.folder, self.port, self.password = site.room(**UNPRIVILEGED), free_port(), uuid4().hex
        self.url = self.url_at(self.port)
        self.run(
            "initdb", "-U", "root", "--auth-host=scram-sha-256", "--auth-local=trust", "--locale=C.UTF-8"
        )
        self.start()
        site.callback(self.stop)
        self.query(f"CREATE ROLE memory LOGIN PASSWORD '{self.password}'", "postgres")
        self.query("CREATE DATABASE memory OWNER memory", "postgres")
        self.query("CREATE EXTENSION vector")

    def url_at(self, port: int) -> str:
        return f"postgres://memory:{self.password}@127.0.0.1:{port}/memory"

    def run(self, program: str, *arguments: str) -> None:
        command = [binaries.folder() / "bin" / program, "-D", "data", *arguments]
        env = {"LD_LIBRARY_PATH": str(binaries.folder() / "lib")}
        subprocess.run(
            command, cwd=self.folder, env=env, check=True, stdout=subprocess.DEVNULL, **UNPRIVILEGED
        )

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c timezone=Asia/Seoul -c jit=off"
        self.run("pg_ctl", "start", "--log=log", f"--options={options}")

    def stop(self) -> None:
        self.run("pg_ctl", "stop")

    def query(self, statement: str, database: str = "memory") -> list[tuple[Any, ...]]:
        address = {"host": str(self.folder), "port": self.port, "user": "root", "dbname": database}
        with psycopg.connect(**address, autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description is not None else []


def pgbouncer(site: Site, postgres: Postgres, mode: str, size: int) -> str:
    """The URL that leads through it."""
    folder, port = site.room(**UNPRIVILEGED), free_port()
    (folder / "users").write_text(f'"memory" "{postgres.password}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\nmemory = host=127.0.0.1 port={postgres.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = scram-sha-256\nauth_file = users\npool_mode = {mode}\ndefault_pool_size = {size}\n"
    )
    site.spawn("pgbouncer", "--quiet", "pgbouncer.ini", cwd=folder, **UNPRIVILEGED)
    wait_for(lambda: listens(port), 30)
    return postgres.url_at(port)


class Machine(Installation):
    def __init__(self, site: Site, role: str, database: str) -> None:
        super().__init__(site.room())
        self.env |= {
            "DATABASE_URL": database,
            "MEMORY_ADMIN_SECRET": site.secret,
            "MEMORY_ADMIN_HOSTS": HOST,
            "MEMORY_ADMIN_PROXIES": "127.0.0.1",
        }
        self.log = self.home / "log"
        with self.log.open("w") as log:
            address = [] if role == "worker" else [f"--port={self.port}"]
            self.process = site.spawn(COMMAND, role, *address, env=self.env, stdout=log, stderr=log)

    def ready(self) -> "Machine":
        wait_for(lambda: "is running" in self.log.read_text() or self.process.poll() is not None, 600)
        if self.process.returncode is not None:
            raise RuntimeError(self.log.read_text())
        return self


class Proxy(httpx.HTTPTransport):
    """Sends what is addressed to the manual's host to a proxy on loopback, whose certificate is checked."""

    def __init__(self, ports: dict[str, int], authority: Path) -> None:
        # A client elsewhere than the proxy, so that the server can tell the two apart.
        super().__init__(verify=ssl.create_default_context(cafile=authority), local_address="127.0.0.2")
        self.ports = ports

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url.copy_with(host="127.0.0.1", port=self.ports[request.url.scheme])
        extensions = {**request.extensions, "sni_hostname": HOST}
        return super().handle_request(
            httpx.Request(
                request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
            )
        )

    def client(self, path: str = "", **options: Any) -> httpx.Client:
        return httpx.Client(
            base_url=f"https://{HOST}{path}", transport=self, timeout=ANSWER_SECONDS, **options
        )

    def caller(self, key: str) -> Caller:
        caller = Caller(f"https://{HOST}", key)
        caller.http = self.client("/api/v1", headers=caller.http.headers)
        return caller

    def ready(self) -> "Proxy":
        wait_for(lambda: self.client().get("/healthz").is_success, 60)
        return self


def nginx(site: Site, *webs: Machine) -> Proxy:
    folder, ports = site.room(), {"http": free_port(), "https": free_port()}
    folder.chmod(0o711)  # Its workers keep large bodies here.
    request = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -addext subjectAltName=DNS:{HOST}"
    files = ["-keyout", "memory.key", "-out", "memory.pem"]
    subprocess.run(["openssl", *request.split(), *files], cwd=folder, check=True, capture_output=True)
    servers = snippet(
        "nginx",
        {
            "server 127.0.0.1:8000;": " ".join(f"server 127.0.0.1:{web.port};" for web in webs),
            "listen 80;": f"listen 127.0.0.1:{ports['http']};",
            "listen 443 ": f"listen 127.0.0.1:{ports['https']} ",
            "/etc/ssl/": f"{folder}/",
        },
    )
    paths = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ {paths}\n{servers} }}")
    site.spawn("nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log")
    return Proxy(ports, folder / "memory.pem").ready()


def caddy(site: Site, *webs: Machine) -> Proxy:
    folder, ports = site.room(), {"http": free_port(), "https": free_port()}
    # Caddy signs its own certificate, where it would ask a public authority.
    options = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    options += [f"{scheme}_port {port}" for scheme, port in ports.items()]
    server = snippet("caddy", {"127.0.0.1:8000": " ".join(f"127.0.0.1:{web.port}" for web in webs)})
    (folder / "Caddyfile").write_text("\n".join(["{", *options, "}", server]))
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    site.spawn("caddy", "run", cwd=folder, env=env, stderr=subprocess.DEVNULL)
    wait_for(lambda: listens(ports["https"]), 60)
    return Proxy(ports, folder / ".local/share/caddy/pki/authorities/local/root.crt").ready()


PROXIES = {"nginx": nginx, "caddy": caddy}

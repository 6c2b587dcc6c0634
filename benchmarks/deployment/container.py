"""Builds the image and runs it, with no registry and no Docker: `python -m benchmarks.deployment.container`.

Needs root, buildah, crun and debootstrap. Debian with its own Python stands in for the base image.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import httpx
import psutil

from benchmarks.faults.harness import Verdict, wait_for
from benchmarks.installation import Caller, free_port

CHECKOUT = Path(__file__).parents[2]
BASE, IMAGE = "localhost/memory-admin-base", "localhost/memory-admin"
CERTIFICATES = Path("/etc/ssl/certs/ca-certificates.crt")
USER = 10001


class Buildah:
    """With a store of its own, so that the machine's images are left alone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.command = ["buildah", f"--root={folder / 'store'}", f"--runroot={folder / 'run'}"]

    def __call__(self, *arguments: str | Path) -> str:
        return subprocess.check_output([*self.command, *arguments], text=True).strip()

    def make_base(self) -> None:
        root = self.folder / "root"
        if not root.exists():
            packages = "--include=python3,python3-pip,ca-certificates"
            subprocess.run(["debootstrap", "--variant=minbase", packages, "bookworm", root], check=True)
        # As in Python's own image, pip may install. The image trusts the authorities that this machine does.
        (root / "usr/lib/python3.11/EXTERNALLY-MANAGED").unlink(missing_ok=True)
        shutil.copytree(
            "/usr/local/share/ca-certificates", root / "usr/local/share/ca-certificates", dirs_exist_ok=True
        )
        shutil.copyfile(CERTIFICATES, root / CERTIFICATES.relative_to("/"))
        base = self("from", "scratch")
        self("add", "--quiet", base, root, "/")
        path = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
        self(
            "config",
            f"--env={path}",
            f"--env=SSL_CERT_FILE={CERTIFICATES}",
            f"--env=PIP_CERT={CERTIFICATES}",
            base,
        )
        self("commit", "--quiet", "--rm", base, BASE)

    def build(self) -> None:
        if BASE not in self("images"):
            self.make_base()
        options = ["--layers", "--pull-never", "--network=host", f"--build-arg=BASE={BASE}", f"--tag={IMAGE}"]
        subprocess.run([*self.command, "build", *options, CHECKOUT], check=True)


class Container:
    def __init__(self, buildah: Buildah, volumes: Path) -> None:
        self.name, self.port = buildah("from", "--pull-never", IMAGE), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.config = json.loads(buildah("inspect", "--type=image", IMAGE))["OCIv1"]["config"]
        mounts = [f"--volume={volumes}{path}:{path}" for path in self.config["Volumes"]]
        self.command = [
            *buildah.command,
            "run",
            "--network=host",
            *mounts,
            self.name,
            "--",
            *self.config["Entrypoint"],
        ]

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([*self.command, *arguments], text=True).strip()

    @contextmanager
    def serving(self, verdict: Verdict) -> Iterator[None]:
        """The image's own command. The network is the machine's, so it listens on loopback only."""
        command = [*self.command, *self.config["Cmd"], "--host=127.0.0.1", f"--port={self.port}"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as process:
            try:
                seconds = wait_for(
                    lambda: process.poll() is not None or httpx.get(f"{self.url}/healthz").is_success, 600
                )
                if process.returncode is not None:
                    raise RuntimeError("The container did not start.")
                print(f"Answered after {seconds:.0f} s")
                yield
            finally:
                if process.poll() is None:
                    inside = psutil.Process(process.pid).children(recursive=True)
                    # The oldest that is not root's is the container's first process, which `docker stop` signals.
                    ours = [each for each in inside if each.uids().real == USER]
                    min(ours, key=psutil.Process.create_time).terminate()
        verdict.expect(process.returncode == 0, f"the container stopped with {process.returncode}")


def trial(buildah: Buildah, verdict: Verdict) -> None:
    volumes = buildah.folder / uuid4().hex
    for name in ("data", "cache"):
        (volumes / name).mkdir(mode=0o700, parents=True)
        shutil.chown(volumes / name, USER, USER)
    first = Container(buildah, volumes)
    key = first.run("key", "create", "trial", "--role", "admin")
    with first.serving(verdict):
        admin = Caller(first.url, key)
        admin.post("/spaces", slug="calls")
        admin.post("/agents", slug="desk", spaces=[{"space": "calls", "auto_remember": True}])
        admin.post("/conversations", id="call", agent="desk", customer="c-1", channel="phone")
        said = [{"role": "customer", "text": "I am allergic to walnuts."}]
        admin.finish(admin.post("/conversations/call/end", messages=said)["job"])
        korean = httpx.get(f"{first.url}/login", headers={"Accept-Language": "ko"})
        verdict.expect("로그인" in korean.text, "the console has no Korean")
        verdict.expect(httpx.get(f"{first.url}/static/console.css").is_success, "there is no stylesheet")
        print(first.run("doctor"))
    first.run("backup", "/data/memory.backup")
    second = Container(buildah, volumes)
    with second.serving(verdict):
        facts = list(Caller(second.url, key).items("/spaces/calls/facts"))
        verdict.expect("walnuts" in str(facts), "a new container on the same volumes lost the fact")
    verdict.expect(list(volumes.glob("cache/memory-admin/models/*--int8")), "the model is not on /cache")
    print(buildah("images", "--format={{.Name}} {{.Size}}", IMAGE))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the base and the layers here")
    options, verdict = parser.parse_args(), Verdict()
    with tempfile.TemporaryDirectory(prefix="memory-admin-image-") as scratch:
        buildah = Buildah(options.keep or Path(scratch))
        try:
            buildah.build()
            trial(buildah, verdict)
        finally:
            buildah("rm", "--all")
    verdict.exit()


if __name__ == "__main__":
    main()

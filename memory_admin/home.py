"""The data folder. Client commands read it too, so this module must not import Django."""

import hashlib
import json
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

APP = "memory-admin"


def path() -> Path:
    if chosen := os.environ.get("MEMORY_ADMIN_HOME"):
        return Path(chosen).expanduser().resolve()
    return Path("/var/lib", APP) if os.geteuid() == 0 else platformdirs.user_data_path(APP)


def file(name: str) -> Path:
    """A path in the data folder, which is created if it is missing."""
    path().mkdir(mode=0o700, parents=True, exist_ok=True)
    return path() / name


def secret() -> str:
    target = file("secret")
    if not target.exists():
        # Unlike a rename, a link cannot replace the secret that another process has just written.
        with _draft(secrets.token_urlsafe(50)) as draft, suppress(FileExistsError):
            target.hardlink_to(draft)
    return target.read_text().strip()


def instance() -> str:
    """A short name for this data folder that other users cannot work out in advance."""
    return f"{APP}-{hashlib.sha256(f'{secret()}{path()}'.encode()).hexdigest()[:16]}"


def socket_folder() -> Path:
    # A socket's path is limited to about 100 bytes, and must not depend on the caller's TMPDIR.
    return Path("/tmp", instance())


def write_client(url: str, key: str) -> None:
    """Tell client commands on this machine where the server is and how to get in."""
    with _draft(json.dumps({"url": url, "key": key})) as draft:
        draft.replace(file("client.json"))


def read_client() -> tuple[str, str] | None:
    try:
        client = json.loads((path() / "client.json").read_text())
    except OSError:
        return None
    return client["url"], client["key"]


@contextmanager
def _draft(text: str) -> Iterator[Path]:
    """A complete file that only its owner can read, ready to be moved into place."""
    descriptor, name = tempfile.mkstemp(dir=file("."))
    try:
        with os.fdopen(descriptor, "w") as stream:
            stream.write(text)
            stream.flush()
            os.fsync(descriptor)
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)

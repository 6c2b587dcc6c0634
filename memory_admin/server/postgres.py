"""The embedded Postgres. The first process that needs it starts it, and the last one stops it."""

import fcntl
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from memory_admin import home
from memory_admin.server import binaries
from memory_admin.server.errors import ServerError
from memory_admin.server.locks import lock_file, try_lock

NAME = "memory_admin"
# Postgres refuses to run as root. `nobody` is shared with other services, so root uses an id that is
# reserved on Debian, unused by systemd, and has no account.
STAND_IN_UID = 65525
STOP_SECONDS = 60

OPTIONS = {
    "listen_addresses": "",
    "unix_socket_permissions": "0700",
    "timezone": "UTC",
    # Docker gives /dev/shm only 64 MB, which parallel index builds outgrow.
    "dynamic_shared_memory_type": "sysv",
    "shared_buffers": "512MB",
    "work_mem": "16MB",
    "maintenance_work_mem": "256MB",
    "max_wal_size": "2GB",
    "random_page_cost": "1.1",
    "jit": "off",
    # An erasure gives way by itself. A writer that looked for a deadlock just then would be the one to fail.
    "deadlock_timeout": "15s",
    # Erasure cannot reach the log, so it gets no statements, no details, and no errors (which quote values).
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}


@contextmanager
def running(*, durable: bool = True) -> Iterator[None]:
    with lock_file("postgres-users") as users:
        try:
            with _turn():
                fcntl.flock(users, fcntl.LOCK_SH)
                if not _answers():
                    _start(durable)
            yield
        finally:
            with _turn():
                fcntl.flock(users, fcntl.LOCK_UN)
                if try_lock(users):
                    _stop()
                    shutil.rmtree(home.socket_folder(), ignore_errors=True)
                    fcntl.flock(users, fcntl.LOCK_UN)


def revive() -> bool:
    """Inside `running`: start Postgres again if it has died, and say whether it had."""
    with _turn():
        if _postmaster() and _socket().exists():
            return False
        _start(durable=True)
        return True


@contextmanager
def _turn() -> Iterator[None]:
    with lock_file("postgres-control") as control:
        fcntl.flock(control, fcntl.LOCK_EX)
        yield


def _owner() -> int:
    return os.geteuid() or STAND_IN_UID


def _socket() -> Path:
    return home.socket_folder() / ".s.PGSQL.5432"


def _answers() -> bool:
    _claim_socket_folder()
    try:
        with psycopg.connect(
            host=str(home.socket_folder()), port=5432, user=NAME, dbname="postgres", autocommit=True
        ) as connection:
            if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [NAME]).rowcount:
                connection.execute(f"CREATE DATABASE {NAME}")
    except psycopg.OperationalError as error:
        return "too many clients" in str(error)
    return True


def _claim_socket_folder() -> None:
    """This folder's permissions are all that keeps other users out: Postgres asks for no password."""
    folder = home.socket_folder()
    folder.mkdir(mode=0o700, exist_ok=True)
    if folder.is_symlink() or folder.stat().st_uid not in (os.geteuid(), _owner()):
        raise ServerError(f"{folder} belongs to another user. Run this as that user, or remove the folder.")
    os.chown(folder, _owner(), -1)
    folder.chmod(0o700)


def _start(durable: bool) -> None:
    _stop()
    data, log = home.file("postgres"), home.file("postgres.log")
    if not data.exists():
        _initialise(data, durable)
    if data.stat().st_uid != _owner():
        _hand_over(data, _owner())
    options = OPTIONS | {
        "cluster_name": home.instance(),
        "unix_socket_directories": str(home.socket_folder()),
        "fsync": "on" if durable else "off",
    }
    _claim_socket_folder()
    log.touch(mode=0o600)
    with lock_file("postgres-alive") as alive, log.open("a") as output:
        # Every Postgres process inherits this lock, so getting it proves that the pid files are stale.
        # Postgres's own test is fooled by zombies and by reused process ids.
        if not try_lock(alive):
            raise ServerError(f"A Postgres out of reach, perhaps in another container, is using {data}.")
        (data / "postmaster.pid").unlink(missing_ok=True)
        Path(f"{_socket()}.lock").unlink(missing_ok=True)
        arguments = [f"--{name}={value}" for name, value in options.items()]
        server = _launch("postgres", data, _owner(), arguments, stdout=output, pass_fds=[alive.fileno()])
    # No deadline: recovery after a crash takes as long as it takes.
    while not _answers():
        if server.poll() is not None:
            raise ServerError("\n".join(["Postgres did not start:", *log.read_text().splitlines()[-5:]]))
        time.sleep(0.02)


def _initialise(data: Path, durable: bool) -> None:
    for abandoned in data.parent.glob("postgres-draft-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    # A new name each time, as the initdb of a killed server may still be writing to the last one.
    draft = Path(tempfile.mkdtemp(prefix="postgres-draft-", dir=data.parent))
    # Unlike the server, initdb insists on a user with an account.
    uid = os.geteuid() or pwd.getpwnam("nobody").pw_uid
    _hand_over(draft, uid)
    arguments = [f"--username={NAME}", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
    if not durable:
        arguments.append("--no-sync")
    initdb = _launch("initdb", draft, uid, arguments, stdout=subprocess.PIPE)
    try:
        output, _ = initdb.communicate()
    except KeyboardInterrupt:
        with suppress(ProcessLookupError):
            os.killpg(initdb.pid, signal.SIGKILL)
        raise
    if initdb.returncode:
        raise ServerError(f"The database could not be created in {data}:\n{output}")
    draft.rename(data)


def _hand_over(folder: Path, uid: int) -> None:
    if os.geteuid() == 0:
        # The folder goes last, so that an interrupted hand-over is seen to be unfinished.
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, uid, uid, follow_symlinks=False)


def _launch(program: str, data: Path, uid: int, arguments: list[str], **streams: Any) -> subprocess.Popen:
    installation = binaries.folder()
    switching = uid != os.geteuid()
    identity: dict[str, Any] = {"user": uid, "group": uid, "extra_groups": []} if switching else {}
    # Root enters the folder before it switches user, so the parents can stay closed to that user.
    location = "/proc/self/cwd" if switching else data
    return subprocess.Popen(
        [installation / "bin" / program, "-D", location, *arguments],
        cwd=data,
        env={"LD_LIBRARY_PATH": str(installation / "lib"), "PATH": os.defpath},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        **identity,
        **streams,
    )


def _postmaster() -> psutil.Process | None:
    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int(home.file("postgres/postmaster.pid").read_text().partition("\n")[0]))
        if f"--cluster_name={home.instance()}" in process.cmdline():
            return process
    return None


def _processes() -> list[psutil.Process]:
    """This data folder's Postgres processes, orphans included: each has the cluster's name in its title."""
    instance = home.instance()
    return [
        process
        for process in psutil.process_iter(["name", "uids", "cmdline"])
        if process.info["name"] == "postgres"
        and process.info["uids"].real == _owner()
        and instance in " ".join(process.info["cmdline"] or [])
    ]


def _stop() -> None:
    if postmaster := _postmaster():
        with suppress(psutil.NoSuchProcess):
            postmaster.send_signal(signal.SIGINT)  # Postgres's "fast" shutdown
            _wait([postmaster])
    strays = _processes()
    for process in strays:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    _wait(strays)


def _wait(processes: list[psutil.Process]) -> None:
    # psutil's own wait never ends for a zombie whose parent does not reap it, as in many containers.
    deadline = time.monotonic() + STOP_SECONDS
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE and time.monotonic() < deadline:
                time.sleep(0.01)

"""Log lines, built only from what is known to be safe. granian loads this before Django exists."""

import json
import logging
import os
import sys
import threading
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

OURS = {"memory_admin", "customers", "runs", "graphs", "facts", "spaces"}
# These keep values out of the message and pass them as arguments. Others may have formatted them in.
WITH_TEMPLATES = {"axes", "django", "psycopg"}
METHODS = {"DELETE", "GET", "HEAD", "OPTIONS", "PATCH", "POST", "PUT"}

logger = logging.getLogger(__name__)


class Formatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__()
        default = "text" if sys.stderr.isatty() else "json"
        self.as_json = (os.environ.get("MEMORY_ADMIN_LOG_FORMAT") or default) == "json"

    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        return json.dumps(entry) if self.as_json else _text(**entry)


class TaskReporter:
    """django-q2's error reporter. Its own report of a failure is one string, which cannot be made safe."""

    def report(self) -> None:
        logger.exception("A task failed.")


def describe(request: Any) -> dict[str, str]:
    """Paths hold customers' ids, so a request is known by its route's pattern."""
    match = getattr(request, "resolver_match", None)
    method = getattr(request, "method", None)
    return {
        "method": str(method) if method in METHODS else "other",
        "route": f"/{match.route}" if match else "unmatched",
    }


def capture_uncaught() -> None:
    """Python would print these straight to standard error, messages and all."""

    def log(error: BaseException | None) -> None:
        logger.error("Uncaught exception.", exc_info=error)

    logging.captureWarnings(True)
    sys.excepthook = lambda kind, error, frames: log(error)
    sys.unraisablehook = lambda details: log(details.exc_value)
    threading.excepthook = lambda details: log(details.exc_value)


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": _message(record),
    }
    if request := getattr(record, "request", None):
        entry |= describe(request) | {"status": getattr(record, "status_code", None)}
    if hasattr(record, "milliseconds"):
        entry["milliseconds"] = record.milliseconds
    if record.exc_info and record.exc_info[1]:
        entry["exceptions"] = [_exception(error) for error in _chain(record.exc_info[1])]
    return entry


def _message(record: logging.LogRecord) -> str:
    package = record.name.partition(".")[0]
    if package in OURS:
        return record.getMessage()
    if record.name == "django.request":
        return "A request failed."
    if package == "_granian":
        return record.getMessage().partition("\n")[0]  # A traceback may follow.
    if package in WITH_TEMPLATES and record.args:
        return str(record.msg)
    return f"Text withheld; see {record.pathname}:{record.lineno}."


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _exception(error: BaseException) -> dict[str, Any]:
    codes = {name: code for name in ("errno", "sqlstate") if (code := getattr(error, name, None))}
    frames = [
        f"{frame.f_code.co_filename}:{line} in {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return {"type": f"{type(error).__module__}.{type(error).__qualname__}", **codes, "frames": frames}


def _text(time: str, level: str, logger: str, message: str, **fields: Any) -> str:
    exceptions = fields.pop("exceptions", [])
    details = "".join(f" {name}={value}" for name, value in fields.items())
    lines = [f"{time} {level.upper()} {logger}: {message}{details}"]
    for exception in reversed(exceptions):
        lines += [f"    {frame}" for frame in exception.pop("frames")]
        lines.append("  " + " ".join(map(str, exception.values())))
    return "\n".join(lines)

import json
import logging
import subprocess
import sys

import pytest
from django.http import StreamingHttpResponse

from memory_admin.server.monitoring.logs import Formatter
from memory_admin.server.monitoring.middleware import MonitoringMiddleware

WORD = "zanzibar"


@pytest.mark.parametrize("style", ["json", "text"])
@pytest.mark.parametrize(
    ("name", "message", "arguments"),
    [
        ("_granian", f"Application callable raised an exception\nTraceback\nValueError: {WORD}", ()),
        ("django-q", f"Failed 'task' - {WORD}", ()),
        ("django.security.csrf", "Forbidden (%s): %s", ("no cookie", f"/customers/{WORD}")),
        ("some.library", f"Could not read {WORD} at %d", (1,)),
    ],
)
def test_libraries_lines_keep_types_and_frames_only(monkeypatch, style, name, message, arguments):
    monkeypatch.setenv("MEMORY_ADMIN_LOG_FORMAT", style)
    with pytest.raises(ValueError, match=WORD) as caught:
        int(WORD)
    record = logging.LogRecord(name, logging.ERROR, "", 1, message, arguments, (None, caught.value, None))

    line = Formatter().format(record)
    assert line.startswith("{") == (style == "json")
    assert WORD not in line
    assert "builtins.ValueError" in line
    assert "test_logs.py" in line


def test_a_stream_that_fails_is_logged(rf, caplog):
    middleware = MonitoringMiddleware(lambda request: StreamingHttpResponse(map(int, [WORD])))
    with pytest.raises(ValueError, match=WORD):
        list(middleware(rf.get(f"/{WORD}")))

    line = Formatter().format(caplog.records[-1])
    assert "A response broke off." in line
    assert WORD not in line


def test_uncaught_exceptions_and_warnings_are_logged_without_their_text():
    program = f"""
import logging, threading, warnings
from memory_admin.server.monitoring import logs
logging.basicConfig()
logging.root.handlers[0].setFormatter(logs.Formatter())
logs.capture_uncaught()
warnings.warn("{WORD}")
threading.Thread(target=int, args=["{WORD}"]).start()
int("{WORD}")
"""
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert sorted(json.loads(line)["level"] for line in output.splitlines()) == ["error", "error", "warning"]
    assert WORD not in output

"""Delivers one conversation's turns in order and once each, from a thread, so that no call waits for it."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from datetime import UTC, datetime
from http import HTTPStatus
from itertools import islice, takewhile
from time import monotonic
from uuid import uuid4

from memory_admin_client.connection import Connection, path, pause
from memory_admin_client.errors import BadAnswer, Conflict, MemoryAdminError, Refused, Unavailable
from memory_admin_client.shapes import Json, Start

logger = logging.getLogger("memory_admin_client")

TURNS_AT_ONCE = 100
PATIENCE_SECONDS = 3_600
UNACCEPTABLE = (HTTPStatus.UNPROCESSABLE_ENTITY, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)


@dataclass
class Run:
    """A conversation as the server knows it. One that went quiet or is full goes on in another."""

    id: str
    started: Json | None = None
    received: int | None = 0  # None if the server must be asked.


class Outbox:
    def __init__(self, connection: Connection, start: Start) -> None:
        self._connection = connection
        self._start: Json = {"channel": "chat", **start}
        # Under an id that the caller chose, another process may have sent turns too.
        self._chosen_id = start.get("id")
        self.run = Run(self._chosen_id, received=None) if self._chosen_id else Run(uuid4().hex)
        self._waiting: deque[Json] = deque()  # Turns, and the body of each ending.
        self._sending: list[Json] = []  # The first of those. A retry sends exactly the same.
        self._at_once = TURNS_AT_ONCE
        self._lock = threading.Lock()
        self._wake = threading.Event()
        self._idle = threading.Event()
        self._idle.set()
        self._has_lost = False

    def started(self, timeout: float | None = None) -> Json:
        """The server's answer to the start. Starting twice changes nothing, so any thread may ask."""
        run = self.run
        if run.started is None:
            answer = self._connection.send(
                "POST", "conversations", self._start | {"id": run.id}, timeout=timeout
            )
            if "briefing" not in answer:
                raise BadAnswer(f"{self._connection.url} did not answer as the API does.")
            run.started = answer
        return run.started

    def put(self, *entries: Json) -> None:
        with self._lock:
            self._waiting.extend(entries)
            if self._waiting and self._idle.is_set():
                self._idle.clear()
                threading.Thread(target=self._deliver, name="memory-admin-outbox", daemon=True).start()

    def end(self) -> None:
        self.put({"ended_at": datetime.now(UTC)})

    def flush(self, seconds: float) -> bool:
        """True if everything has been delivered."""
        self._wake.set()
        return self._idle.wait(seconds) and not self._has_lost

    @property
    def is_idle(self) -> bool:
        return self._idle.is_set()

    def _deliver(self) -> None:
        failures, last_success = 0, monotonic()
        while self._choose():
            self._wake.clear()
            try:
                self._send()
                failures, last_success = 0, monotonic()
            except (Unavailable, BadAnswer) as error:
                if monotonic() - last_success > PATIENCE_SECONDS:
                    self._drop(len(self._waiting), error)
                    continue
                if not failures:
                    logger.warning("The turns of conversation %s will be sent later: %s", self.run.id, error)
                self._wake.wait(pause(failures))
                failures += 1
            except Exception as error:  # This thread has no caller to tell, and must reach its idle state.
                self._drop(len(self._waiting), error)

    def _choose(self) -> bool:
        with self._lock:
            if not self._waiting:
                self._idle.set()
                return False
            if not self._sending:
                turns = takewhile(lambda entry: "role" in entry, islice(self._waiting, self._at_once))
                self._sending = list(turns) or [self._waiting[0]]
            return True

    def _send(self) -> None:
        self.started()
        if "role" not in self._sending[0]:
            self._post("end", self._sending[0])
            self._remove(1)
            return
        run = self.run
        if run.received is None:
            run.received = self._post("messages", {"messages": []})["received"]
        try:
            self._post("messages", {"messages": self._sending, "position": run.received})
        except Conflict:
            self._go_on()
        except Refused as error:
            if error.status not in UNACCEPTABLE:
                raise
            self._narrow(error)
        else:
            run.received = None if run.id == self._chosen_id else run.received + len(self._sending)
            self._remove(len(self._sending))

    def _narrow(self, error: Refused) -> None:
        """Either a turn is bad, and only that one is left out, or the conversation is full."""
        if len(self._sending) > 1:
            self._at_once, self._sending = 1, []
        elif self.run.received and self._is_valid():
            self._post("end", {})
            self._go_on()
        else:
            self._drop(1, error)

    def _is_valid(self) -> bool:
        """At a position that is already filled, a turn is checked and not added. A conflict means that it passed."""
        try:
            self._post("messages", {"messages": self._sending, "position": 0})
        except Refused as error:
            return isinstance(error, Conflict)
        return True

    def _go_on(self) -> None:
        started = self.started()
        self._start["customer"] = started["customer"]
        self.run = Run(uuid4().hex)

    def _post(self, action: str, body: Json) -> Json:
        return self._connection.send("POST", path("conversations", self.run.id, action), body)

    def _remove(self, count: int) -> None:
        with self._lock:
            for _ in range(count):
                self._waiting.popleft()
            self._sending = []

    def _drop(self, count: int, error: Exception) -> None:
        is_ours = isinstance(error, MemoryAdminError)
        logger.error(
            "Part of conversation %s is not remembered: %s", self.run.id, error, exc_info=not is_ours
        )
        self._has_lost, self.run.received = True, None
        self._remove(count)

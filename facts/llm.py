"""The optional language model. Everything works without one."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Generic

from django.utils.translation import gettext as _

from facts.completions import Answer, Dialect, Reply
from facts.embedding.catalogue import ModelUnavailable
from facts.endpoints import Busy, Endpoint, Rejected
from spaces.errors import Postponed, Unavailable
from spaces.slots import waiting_for

ENDPOINT = Endpoint("chat", "MEMORY_ADMIN_LLM", default_timeout=60)
PAUSES = (0, 1, 4)  # Seconds before each attempt.
# The longest Retry-After that is slept through, and the longest when giving up would waste earlier answers.
SHORT_WAIT, LONG_WAIT = 4, 60
# With no limit set: what is asked for first, then if the model runs out, or if the server has less.
TOKENS, MORE_TOKENS, FEWER_TOKENS = 8_000, 32_000, 2_000
TOO_MANY_TOKENS = {"max_tokens", "max_completion_tokens", "context length"}


class Filtered(Unavailable):
    """The provider will not answer about this text, however often it is asked."""


@dataclass
class Usage:
    model: str = ""
    calls: int = 0
    failures: int = 0  # Calls that gave no answer that could be used.
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Meter:
    usage: Usage
    retries: bool = True
    patient: bool = False


_meter: ContextVar[Meter | None] = ContextVar("meter", default=None)
_dialects: dict[tuple[str, str], Dialect] = {}  # What last worked, by URL and model.


def is_configured() -> bool:
    return ENDPOINT.is_configured()


@contextmanager
def metered(*, retries: bool = True, patient: bool = False) -> Iterator[Usage]:
    """Counts the calls made inside. `patient` is for a job that would lose its answers if it were postponed."""
    meter = Meter(Usage(), retries, patient)
    token = _meter.set(meter)
    try:
        yield meter.usage
    finally:
        _meter.reset(token)


def ask(shape: type[Answer], instructions: str, data: Any) -> Answer:
    """People's text travels only as JSON data, and the answer counts only if it has this shape."""
    meter = _meter.get() or Meter(Usage())
    question = Question(shape, instructions, data, meter.usage)
    has_answers = meter.usage.calls > meter.usage.failures
    longest_wait = LONG_WAIT if meter.patient and has_answers else SHORT_WAIT
    pauses, wait = PAUSES if meter.retries else PAUSES[:1], 0.0
    for attempt, pause in enumerate(pauses, 1):
        if pause or wait:
            with waiting_for("chat"):
                time.sleep(max(pause, wait))
        try:
            return question.put()
        except Busy as error:
            if error.seconds > longest_wait or attempt == len(pauses):
                raise Postponed(str(error), error.seconds) from None
            wait = error.seconds
        except ModelUnavailable as error:
            cause, wait = str(error), 0
    if not meter.retries:
        raise Unavailable(cause)
    raise Unavailable(_("%(cause)s Tried %(times)d times.") % {"cause": cause, "times": len(pauses)})


class Question(Generic[Answer]):
    """One request, which changes as the server shows what it takes."""

    def __init__(self, shape: type[Answer], instructions: str, data: Any, usage: Usage) -> None:
        settings = ENDPOINT.settings()
        self.shape, self.instructions, self.data, self.usage = shape, instructions, data, usage
        self.url, self.model, limit = settings["URL"], settings["MODEL"], settings["MAX_TOKENS"]
        if not self.model:
            raise Unavailable(_("Set %s to the name of the language model.") % ENDPOINT.where("MODEL"))
        if limit and not (limit.isdecimal() and int(limit)):
            raise Unavailable(_("Set %s to a whole number, more than 0.") % ENDPOINT.where("MAX_TOKENS"))
        self.limit, self.is_limit_fixed = int(limit or TOKENS), bool(limit)
        self.dialect = _dialects.get((self.url, self.model), Dialect.expected_at(self.url))

    def put(self) -> Answer:
        """Raises ModelUnavailable if the same request may yet succeed, and Unavailable if it cannot."""
        try:
            reply = self.send()
        except Rejected as error:
            self.correct(error)
            return self.put()
        if (answer := reply.answer(self.shape)) is not None:
            self.usage.failures -= 1
            _dialects[self.url, self.model] = self.dialect
            return answer
        if reply.is_refused:
            raise Filtered(_("The language model or its content filter refused this text."))
        if not reply.is_cut_off:
            raise ModelUnavailable(
                _("The language model's answer was empty, cut off or not in the shape asked for.")
            )
        if self.is_limit_fixed:
            values = {"limit": f"{self.limit:,}", "setting": ENDPOINT.where("MAX_TOKENS")}
            raise Unavailable(
                _(
                    "The language model ran out of room before it answered. Raise %(setting)s above %(limit)s, or the server's context size."
                )
                % values
            )
        self.limit, self.is_limit_fixed = MORE_TOKENS, True
        return self.put()

    def send(self) -> Reply:
        request = self.dialect.request(self.shape, self.instructions, self.data, self.limit)

        def post(client: Any) -> Any:
            self.usage.model = self.model
            self.usage.calls += 1
            self.usage.failures += 1  # Until its answer has been read.
            return json.loads(
                client.chat.completions.with_raw_response.create(model=self.model, **request).content
            )

        reply = Reply.read(ENDPOINT.call(post))
        self.usage.input_tokens += reply.input_tokens
        self.usage.output_tokens += reply.output_tokens
        return reply

    def correct(self, error: Rejected) -> None:
        """Each correction is made once at most."""
        if "content_filter" in error.topics:
            raise Filtered(_("The language model or its content filter refused this text.")) from None
        if (dialect := self.dialect.corrected(error.topics)) != self.dialect:
            self.dialect = dialect
        elif not error.topics & TOO_MANY_TOKENS:
            raise Unavailable(str(error)) from None
        elif self.is_limit_fixed:
            values = {"limit": f"{self.limit:,}", "setting": ENDPOINT.where("MAX_TOKENS")}
            raise Unavailable(
                _(
                    "The language model has no room for this text and an answer of %(limit)s tokens. Lower %(setting)s."
                )
                % values
            ) from None
        else:
            self.limit, self.is_limit_fixed = FEWER_TOKENS, True

"""A live call or chat. Whatever becomes of memory, nothing here raises, or waits beyond the live timeout."""

from concurrent.futures import Executor, Future
from typing import Any, Self

from memory_admin_client.connection import Connection, path
from memory_admin_client.errors import BadArgument, MemoryAdminError
from memory_admin_client.messages import text_of, turn_of
from memory_admin_client.outbox import Outbox, logger

QUERY_CHARACTERS = 4_000


class BaseConversation:
    """All that does not wait, and so is the same with and without asyncio."""

    def __init__(self, connection: Connection, outbox: Outbox, threads: Executor, timeout: float) -> None:
        self._connection, self._outbox, self._threads, self._timeout = connection, outbox, threads, timeout
        self._has_ended = False

    @property
    def id(self) -> str:
        """Pass it as `run` in other calls. It changes when a quiet conversation goes on in a new one."""
        return self._outbox.run.id

    @property
    def briefing(self) -> str:
        """Empty until the server has answered the start."""
        started = self._outbox.run.started
        return started["briefing"]["text"] if started else ""

    def add(self, *messages: Any) -> None:
        """Adds turns, as `{role, text}` or as OpenAI's chat API has them. They are sent in the background."""
        if turns := list(filter(None, map(turn_of, messages))):
            self._has_ended = False
            self._outbox.put(*turns)

    def say(self, text: str | None) -> None:
        """Adds what the agent said."""
        self.add({"role": "agent", "text": text})

    def end_soon(self) -> None:
        """Ends the conversation once its turns are sent, and does not wait for that."""
        if not self._has_ended:
            self._has_ended = True
            self._outbox.end()

    def _ask(self, query: str | None) -> Future[str]:
        """From a thread, since HTTP's timeouts are for each step, and none covers looking up a name."""
        try:
            return self._threads.submit(self._context, query)
        except RuntimeError:
            closed: Future[str] = Future()
            closed.set_exception(BadArgument("This client is closed."))
            return closed

    def _context(self, query: str | None) -> str:
        started = self._outbox.started(self._timeout)
        if query is None:
            return ""
        # The server masks a query by the turns before it, such as "And your PIN?"
        self._outbox.flush(self._timeout / 2)
        question = {"query": text_of(query)[-QUERY_CHARACTERS:], "run": started["id"]}
        address = path("agents", started["agent"], "context")
        return self._connection.send("POST", address, question, timeout=self._timeout).get("text", "")

    def _go_without(self, error: Exception) -> str:
        cause = str(error) or f"no answer came in {self._timeout} s."
        logger.warning("Conversation %s goes on without memory: %s", self.id, cause)
        return ""

    def _with_briefing(self, context: str) -> str:
        return "\n\n".join(filter(None, [self.briefing, context]))


class Conversation(BaseConversation):
    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.end()

    def start(self) -> str:
        """Returns the briefing. If the start fails, it is made when the server is back."""
        return self._with_briefing(self._wait(self._ask(None)))

    def recall(self, query: str = "") -> str:
        """The briefing, and what else is remembered about the query, as text for the prompt."""
        return self._with_briefing(self._wait(self._ask(query)))

    def hear(self, text: str) -> str:
        """Adds what the customer said, and recalls for it."""
        self.add({"role": "customer", "text": text})
        return self.recall(text)

    def flush(self, timeout: float | None = None) -> bool:
        """Waits for the turns to be sent. True if all have arrived."""
        return self._outbox.flush(self._timeout if timeout is None else timeout)

    def end(self) -> bool:
        """Hands the transcript over for extraction. If that takes too long, it goes on in the background."""
        self.end_soon()
        return self.flush()

    def _wait(self, answer: Future[str]) -> str:
        try:
            return answer.result(self._timeout)
        except (MemoryAdminError, TimeoutError) as error:
            answer.cancel()
            return self._go_without(error)

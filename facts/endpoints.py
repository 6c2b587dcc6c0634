"""OpenAI-compatible servers: where they are, how they are called, and what is said when they fail."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from facts.embedding.catalogue import ModelUnavailable

if TYPE_CHECKING:
    from openai import APIError, OpenAI

# The client insists on a key, and servers that need none ignore it.
NO_KEY = "none"

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Endpoint:
    """A server set by the variables `<prefix>_URL`, `_KEY` and `_TIMEOUT`, which are read at each call.

    Errors reach callers and logs, so they quote no request, response, key or address, and chain no
    exception that might.
    """

    role: str
    prefix: str
    default_timeout: float

    def is_configured(self) -> bool:
        return bool(self.setting("URL"))

    def call(self, request: Callable[["OpenAI"], Answer]) -> Answer:
        """Make the request, and once more if it failed in a way that may pass."""
        import openai  # noqa: PLC0415 (slow to import)

        client = self._client()
        try:
            try:
                return request(client)
            except openai.APITimeoutError:
                raise  # The caller has already waited as long as it will.
            except (openai.APIConnectionError, openai.InternalServerError):
                return request(client)
        except openai.APIError as error:
            raise self.failure(self._cause(error)) from None
        except ValueError:
            raise self.failure(f"gave an answer that cannot be read. Check {self.prefix}_URL") from None

    def failure(self, cause: str) -> ModelUnavailable:
        return ModelUnavailable(f"The {self.role} endpoint {cause}.")

    def _cause(self, error: "APIError") -> str:
        import openai  # noqa: PLC0415 (slow to import)

        match error:
            case openai.APITimeoutError():
                return f"did not answer within {self._timeout():g} s. {self.prefix}_TIMEOUT sets the limit"
            case openai.APIStatusError(status_code=401 | 403 as status):
                return f"refused access (HTTP {status}). Check {self.prefix}_KEY"
            case openai.APIStatusError(status_code=404):
                return f"has no such model or path (HTTP 404). Check the model's name and {self.prefix}_URL"
            case openai.APIStatusError(status_code=429):
                return "is over its rate limit or quota (HTTP 429)"
            case openai.APIStatusError(status_code=status):
                return f"{'failed' if status >= 500 else 'rejected the request'} (HTTP {status})"
            case _:
                return f"could not be reached. Check that it is running, and {self.prefix}_URL"

    def _client(self) -> "OpenAI":
        url, key, timeout = self.setting("URL"), self.setting("KEY") or NO_KEY, self._timeout()
        if not url:
            raise self.failure(f"is not configured. Set {self.prefix}_URL")
        if not (key.isascii() and key.isprintable()):
            raise self.failure(f"has a key that cannot be sent. Set {self.prefix}_KEY to plain ASCII")
        misaddressed = self.failure(f"has no valid address. Set {self.prefix}_URL to an http or https URL")
        if not url.lower().startswith(("http://", "https://")):
            raise misaddressed
        try:
            return _connect(url, key, timeout)
        # A malformed URL is refused by the client's transport, with an error that has no narrower base.
        except Exception:
            raise misaddressed from None

    def _timeout(self) -> float:
        try:
            seconds = float(self.setting("TIMEOUT") or self.default_timeout)
        except ValueError:
            seconds = math.nan
        if not 0 < seconds < math.inf:
            raise self.failure(f"has no valid time-out. Set {self.prefix}_TIMEOUT to seconds, more than 0")
        return seconds

    def setting(self, name: str) -> str:
        return os.environ.get(f"{self.prefix}_{name}", "").strip()


@lru_cache(maxsize=8)
def _connect(url: str, key: str, timeout: float) -> "OpenAI":
    """Cached, so that calls share their connections."""
    import openai  # noqa: PLC0415 (slow to import)

    return openai.OpenAI(
        base_url=url,
        api_key=key,
        timeout=timeout,
        # The client's own retries obey Retry-After, which can hold a live call for minutes.
        max_retries=0,
        # Left alone, the client fills these from OPENAI_* variables that are meant for another server.
        default_headers={
            "Authorization": f"Bearer {key}",
            "OpenAI-Organization": openai.omit,  # type: ignore[dict-item]
            "OpenAI-Project": openai.omit,  # type: ignore[dict-item]
        },
    )

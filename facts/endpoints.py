"""OpenAI-compatible servers: where they are, how they are called, and what is said when they fail."""

import math
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar

from facts.embedding.catalogue import ModelUnavailable
from spaces.slots import waiting_for

if TYPE_CHECKING:
    from openai import APIError, OpenAI

# The client insists on a key, and servers that need none ignore it.
NO_KEY = "none"
SETTINGS = ("URL", "KEY", "MODEL", "TIMEOUT", "MAX_TOKENS", "QUERY_PREFIX", "PASSAGE_PREFIX")
# What a rejection may be about. Its text can quote the request, so only these words of it are kept.
TOPICS = (
    "max_tokens",
    "max_completion_tokens",
    "context length",
    "response_format",
    "json_schema",
    "content_filter",
)

Answer = TypeVar("Answer")


class Rejected(ModelUnavailable):
    """The server is up, and will not take this request."""

    def __init__(self, message: str, topics: set[str]) -> None:
        super().__init__(message)
        self.topics = topics


class Busy(ModelUnavailable):
    """The server said when to come back."""

    def __init__(self, message: str, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


@dataclass(frozen=True)
class Endpoint:
    """A server set on the Models page, or by the variables `<prefix>_URL` and so on. Both are read at each call.

    Errors reach callers and logs, so they quote no request, response, key or address, and chain no
    exception that might.
    """

    name: str
    prefix: str
    default_timeout: float

    def variables(self) -> dict[str, str]:
        """Those that are set. A key goes only to the URL set beside it, never to one typed in the console."""
        found = {name: os.environ.get(f"{self.prefix}_{name}", "") for name in SETTINGS}
        if not found["URL"].strip():
            del found["KEY"]
        # The space in "query: " is part of the prefix.
        return {
            name: value if name.endswith("_PREFIX") else value.strip()
            for name, value in found.items()
            if value.strip()
        }

    def settings(self) -> dict[str, str]:
        """Variables win. If they give the URL, nothing that was saved for another server applies."""
        variables = self.variables()
        saved = None
        if "URL" not in variables:
            from facts.models import EndpointSettings  # noqa: PLC0415 (this module loads before the apps)

            saved = EndpointSettings.objects.filter(name=self.name).first()
        return {name: str(getattr(saved, name.lower(), "") or "") for name in SETTINGS} | variables

    def setting(self, name: str) -> str:
        return self.settings()[name]

    def is_configured(self) -> bool:
        return bool(self.setting("URL"))

    def where(self, name: str) -> str:
        """Where to change a setting, for a message."""
        if {"URL", name} & self.variables().keys():
            return f"{self.prefix}_{name}"
        labels = {
            "URL": _("the URL on the Models page"),
            "KEY": _("the key on the Models page"),
            "MODEL": _("the model on the Models page"),
            "TIMEOUT": _("the time-out on the Models page"),
            "MAX_TOKENS": _("the token limit on the Models page"),
        }
        return labels[name]

    def call(self, request: Callable[["OpenAI"], Answer]) -> Answer:
        """Make the request, and once more if it failed in a way that may pass."""
        import openai  # noqa: PLC0415 (slow to import)

        settings = self.settings()
        timeout = self._timeout(settings["TIMEOUT"])
        client = self._client(settings["URL"], settings["KEY"] or NO_KEY, timeout)
        try:
            with waiting_for(self.name):
                try:
                    return request(client)
                except openai.APITimeoutError:
                    raise  # The caller has already waited as long as it will.
                except (openai.APIConnectionError, openai.InternalServerError):
                    return request(client)
        except openai.APIError as error:
            raise self._explained(error, timeout) from None
        except ValueError:
            raise self.failure(
                _("gave an answer that cannot be read. Check %s") % self.where("URL")
            ) from None

    def failure(self, cause: str) -> ModelUnavailable:
        if self.name == "chat":
            return ModelUnavailable(_("The language model endpoint %s.") % cause)
        return ModelUnavailable(_("The embedding endpoint %s.") % cause)

    def _explained(self, error: "APIError", timeout: float) -> ModelUnavailable:
        import openai  # noqa: PLC0415 (slow to import)

        failure = self.failure(self._cause(error, timeout))
        if not isinstance(error, openai.APIStatusError):
            return failure
        if error.status_code in (400, 413, 422):
            return Rejected(str(failure), {topic for topic in TOPICS if topic in str(error.body)})
        if (seconds := retry_after(error.response.headers)) is not None and error.status_code >= 429:
            return Busy(str(failure), seconds)
        return failure

    def _cause(self, error: "APIError", timeout: float) -> str:
        import openai  # noqa: PLC0415 (slow to import)

        match error:
            case openai.APITimeoutError():
                values = {"seconds": f"{timeout:g}", "setting": self.where("TIMEOUT")}
                return _("did not answer within %(seconds)s s. To wait longer, raise %(setting)s") % values
            case openai.APIStatusError(status_code=401 | 403 as status):
                values = {"status": str(status), "setting": self.where("KEY")}
                return _("refused access (HTTP %(status)s). Check %(setting)s") % values
            case openai.APIStatusError(status_code=404):
                return _("has no such model or path (HTTP 404). Check the model's name and %s") % self.where(
                    "URL"
                )
            case openai.APIStatusError(status_code=429):
                return _("is over its rate limit or quota (HTTP 429)")
            case openai.APIStatusError(status_code=status) if status >= 500:
                return _("failed (HTTP %d)") % status
            case openai.APIStatusError(status_code=status):
                return _("rejected the request (HTTP %d)") % status
            case _:
                return _("could not be reached. Check that it is running, and %s") % self.where("URL")

    def _client(self, url: str, key: str, timeout: float) -> "OpenAI":
        if not url:
            raise self.failure(_("is not configured. Set %s_URL, or use the Models page") % self.prefix)
        if not (key.isascii() and key.isprintable()):
            raise self.failure(_("has a key that cannot be sent. Set %s to plain ASCII") % self.where("KEY"))
        # A malformed URL is refused by the client's transport, with an error that has no narrower base.
        with suppress(Exception):
            if url.lower().startswith(("http://", "https://")):
                return _connect(url, key, timeout)
        raise self.failure(_("has no valid address. Set %s to an http or https URL") % self.where("URL"))

    def _timeout(self, setting: str) -> float:
        with suppress(ValueError):
            if 0 < (seconds := float(setting or self.default_timeout)) < math.inf:
                return seconds
        raise self.failure(_("has no valid time-out. Set %s to seconds, more than 0") % self.where("TIMEOUT"))


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The header gives seconds or a date."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return seconds if 0 <= (seconds := float(value)) < math.inf else None
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(value).timestamp() - time.time(), 0)
    return None


def _(message: str) -> str:
    from django.utils.translation import gettext  # noqa: PLC0415 (this module loads before the apps)

    return gettext(message)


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

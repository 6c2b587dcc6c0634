"""The Models page's Test: one sample call to an endpoint. Nothing is stored."""

import time
from dataclasses import asdict
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from facts import llm
from facts.embedding import remote
from facts.embedding.catalogue import DEFAULT_MODEL
from facts.embedding.embedders import embed, other_size
from runs.extraction.types import Extraction, Message, Transcript
from spaces.access import ADMINS, require
from spaces.errors import Unavailable
from spaces.models import Actor


def sample_messages() -> list[Message]:
    """Invented, and in the reader's language."""
    return [
        Message("agent", _("Hello, how can I help?")),
        Message("customer", _("Hi. My order 4412 arrived with a broken lid.")),
        Message("agent", _("I'm sorry about that. We will send a new one by Friday.")),
        Message("customer", _("Thanks. I work nights, so please text me instead of calling.")),
        Message("customer", _("Oh, and I'm allergic to peanuts. Lovely weather today, isn't it?")),
    ]


def try_chat(actor: Actor) -> dict[str, Any]:
    from runs.extraction import builtin, model  # noqa: PLC0415 (their patterns take long to compile)

    require(actor, ADMINS)
    transcript = Transcript(timezone.localtime(), sample_messages())
    result: dict[str, Any] = {
        "messages": [asdict(message) for message in transcript.messages],
        "built_in": extracted(builtin.extract(transcript)),
    }
    if not llm.is_configured():
        return result | {"error": _("Give the endpoint's URL and a model first.")}
    started = time.monotonic()
    with llm.metered(retries=False) as usage:
        try:
            result["model"] = extracted(model.extract(transcript))
        except Unavailable as error:
            result["error"] = str(error)
    return result | {"usage": asdict(usage), "seconds": time.monotonic() - started}


def extracted(found: Extraction) -> dict[str, Any]:
    return {
        "kept": [memory.content for memory in found.memories],
        "dropped": [{"text": each.text, "reason": each.reason} for each in found.dropped],
    }


def try_embedding(actor: Actor) -> dict[str, Any]:
    """A model that works puts the first text nearer to the query than the second."""
    require(actor, ADMINS)
    query, texts = _("What can't they eat?"), [_("Is allergic to peanuts"), _("Parks on the third floor")]
    result: dict[str, Any] = {
        "query": query,
        "texts": texts,
        "built_in": compared(DEFAULT_MODEL, [query, *texts]),
    }
    settings = remote.ENDPOINT.settings()
    if not (settings["URL"] and settings["MODEL"]):
        return result | {"error": _("Give the endpoint's URL and a model first.")}
    started = time.monotonic()
    try:
        result["model"] = compared(remote.PREFIX + settings["MODEL"], [query, *texts])
    except Unavailable as error:
        result["error"] = str(error)
    return result | {"seconds": time.monotonic() - started}


def compared(model: str, texts: list[str]) -> dict[str, Any]:
    """The others with the first."""
    (query,), others = embed(model, texts[:1], as_query=True), embed(model, texts[1:])
    if len(query) != others.shape[1]:
        raise other_size()
    return {"dimensions": len(query), "cosines": (others @ query).tolist()}

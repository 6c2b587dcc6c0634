"""Saves what the Models page sets. There is no undo, since the log would have to hold the old key."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, AnyHttpUrl, Field, ValidationError

from facts.endpoints import Endpoint
from facts.models import EndpointSettings
from facts.queries.endpoints import fixed, spaces_on_endpoint
from spaces.access import ADMINS, require
from spaces.errors import Conflict, Invalid
from spaces.journal import note
from spaces.locks import changing
from spaces.models import Actor, Event
from spaces.values import Input, Line, Query


def clean_url(text: str) -> str:
    """Providers' docs often show the URL of one call, so its ending is taken off."""
    if not text.strip():
        return ""
    try:
        url = AnyHttpUrl(text.strip())
    except ValidationError:
        raise ValueError(_("must be an http or https URL, such as http://localhost:11434/v1")) from None
    if url.username or url.password or url.query is not None or url.fragment is not None:
        raise ValueError(_("must not hold a password, ? or #. The key has a field of its own"))
    return str(url).rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")


def clean_key(text: str) -> str:
    if not ((key := text.strip()).isascii() and key.isprintable()):
        raise ValueError(_("must be plain ASCII on one line"))
    return key


class EndpointChange(Input):
    """Only what is given changes. Null or empty clears a setting."""

    url: Annotated[Line, AfterValidator(clean_url)] = ""
    model: Annotated[Line, AfterValidator(str.strip)] = ""
    key: Annotated[Query, AfterValidator(clean_key), Field(repr=False)] = ""
    timeout: Annotated[float, Field(gt=0, le=600)] | None = None


class ChatChange(EndpointChange):
    max_tokens: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class EmbeddingChange(EndpointChange):
    query_prefix: Line = ""
    passage_prefix: Line = ""


@changing()
def configure_endpoint(actor: Actor, endpoint: Endpoint, change: EndpointChange) -> Event | None:
    """The event is None if nothing changed."""
    require(actor, ADMINS)
    given = change.model_dump(exclude_unset=True)
    for name in fixed(endpoint):
        if name in given:
            variable = endpoint.where("URL" if "URL" in endpoint.variables() else name.upper())
            raise Conflict(f"{name}: " + _("cannot be changed here while %s is set.") % variable)
    saved, _is_new = EndpointSettings.objects.select_for_update().get_or_create(name=endpoint.name)
    if given.get("url", saved.url) != saved.url:
        given.setdefault("key", "")  # Or whoever may change the URL could have the key sent to them.
    changed = {name: value for name, value in given.items() if getattr(saved, name) != value}
    for name, value in given.items():
        setattr(saved, name, value)
    check(saved, endpoint, is_removed=changed.get("url") == "")
    saved.save()
    if "key" in changed:
        changed["key"] = "set" if changed["key"] else "removed"
    return note(actor, "configure_model", name=endpoint.name, **changed) if changed else None


def check(saved: EndpointSettings, endpoint: Endpoint, is_removed: bool) -> None:
    if saved.key and not saved.url:
        raise Invalid(_("url: is needed with a key."))
    if endpoint.name == "chat" and saved.url and not (saved.model or "MODEL" in endpoint.variables()):
        raise Invalid(_("model: is needed with a URL."))
    if endpoint.name == "embedding" and is_removed and (spaces := spaces_on_endpoint()):
        slugs = ", ".join(space.slug for space in spaces)
        raise Conflict(_("url: first give these spaces a built-in embedding model: %s.") % slugs)

"""How an item is spelt as a fact, so that it comes back exactly as it was put."""

import json
import unicodedata
from typing import Any
from urllib.parse import quote, unquote

from django.utils.translation import gettext as _

from facts.models import Fact
from spaces import limits
from spaces.errors import Invalid
from spaces.values import UNSTORABLE, Labels

# A label for each level, so that a filter or an erasure of one namespace reaches those below it.
LEVELS = [f"ns{level}" for level in range(1, limits.SCOPE_KEYS + 1)]


def is_storable(text: str) -> bool:
    return unicodedata.is_normalized("NFC", text) and not UNSTORABLE.search(text)


def spelt(name: str) -> str:
    """Percent-encoded only where a scope's value could not hold it as it is."""
    if name.strip() and is_storable(name):
        return name.replace("%", "%25").replace("/", "%2F")
    return quote(name, safe="")


def escaped(name: str) -> str:
    if len(spelt(name)) > limits.ID_CHARACTERS:
        raise Invalid(
            _("A label or a key has more than %d characters once it is escaped.") % limits.ID_CHARACTERS
        )
    return spelt(name)


def labels_of(namespace: list[str], scope: Labels) -> Labels:
    if scope.keys() & LEVELS:
        raise Invalid(_("scope: the labels ns1, ns2 and so on are kept for the namespace."))
    if len(scope) + len(namespace) > limits.SCOPE_KEYS:
        raise Invalid(_("The namespace and the scope have more than %d labels in all.") % limits.SCOPE_KEYS)
    return scope | dict(zip(LEVELS, map(escaped, namespace), strict=False))


def namespace_of(labels: Labels) -> tuple[str, ...]:
    return tuple(unquote(labels[level]) for level in LEVELS if level in labels)


def content_of(value: dict[str, Any]) -> str:
    try:
        content = json.dumps(value, ensure_ascii=False, allow_nan=False)
    except ValueError:
        raise Invalid("value: " + _("holds a number that JSON cannot store")) from None
    content = content if is_storable(content) else json.dumps(value)
    if len(content) > limits.CONTENT_CHARACTERS:
        raise Invalid(_("value: as JSON, it has more than %d characters.") % limits.CONTENT_CHARACTERS)
    return content


def title_of(value: dict[str, Any], summary: str) -> str:
    """For people to read in lists: the summary, or else the value's own texts."""
    text = summary or " ".join(each for each in value.values() if isinstance(each, str))
    words = unicodedata.normalize("NFC", UNSTORABLE.sub(" ", text)).split()
    return " ".join(words)[: limits.SUMMARY_CHARACTERS]


def item_json(fact: Fact, score: float | None = None) -> dict[str, Any]:
    return {
        "namespace": namespace_of(fact.scope.labels),
        "key": unquote(fact.key),
        "value": json.loads(fact.content),
        "created_at": fact.created_at,
        "updated_at": fact.written_at,
        "score": score,
        "fact": fact.pk,
    }

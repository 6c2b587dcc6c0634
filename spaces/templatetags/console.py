import json
import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django import template
from django.db.models import QuerySet
from django.templatetags.static import static
from django.utils import formats, timezone
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from spaces import scopes
from spaces.access import CURATORS, has_role, visible_spaces
from spaces.models import Actor, Space
from spaces.verbs import VERBS, WORKSPACE_VERBS

JSON_TOKEN = re.compile(
    r'(?P<key>"(?:[^"\\]|\\.)*+"(?=:))|(?P<text>"(?:[^"\\]|\\.)*+")|(?P<value>[-+.\w]+)|[^"\w-]+'
)
register = template.Library()
register.filter("spell", scopes.spell)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def curated_spaces(actor: Actor) -> QuerySet[Space]:
    return visible_spaces(actor).order_by("name") if has_role(actor, CURATORS) else Space.objects.none()


@register.simple_tag(takes_context=True)
def current(context: template.Context, *url_names: str) -> SafeString:
    here = context["request"].resolver_match.url_name
    return SafeString('aria-current="page"' if here in url_names else "")


@register.filter
def moment(value: datetime, pattern: str = "Y-m-d H:i") -> SafeString:
    local = timezone.localtime(value)
    shown, exact = (formats.date_format(local, each) for each in (pattern, "Y-m-d H:i:s T"))
    return format_html('<time datetime="{}" title="{}">{}</time>', local.isoformat(), exact, shown)


@register.filter
def day(value: datetime) -> SafeString:
    return moment(value, "Y-m-d")


@register.filter
def pretty_json(value: Any) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False, default=str)


@register.filter
def highlighted_json(value: Any) -> SafeString:
    parts = (
        format_html('<span class="json-{}">{}</span>', token.lastgroup, token[0])
        if token.lastgroup
        else escape(token[0])
        for token in JSON_TOKEN.finditer(pretty_json(value))
    )
    return SafeString("".join(parts))


@register.filter
def worded(verb: str) -> str:
    return str((VERBS | WORKSPACE_VERBS).get(verb, verb))


@register.inclusion_tag("parts/plot.html")
def plot(days: Sequence[tuple[Any, int]], label: str) -> dict[str, Any]:
    top = max((count for _day, count in days), default=0) or 1
    heights = [max(round(30 * count / top), 2 if count else 1) for _day, count in days]
    bars = [
        {"day": day, "count": count, "x": 8 * number, "y": 30 - height, "height": height}
        for number, ((day, count), height) in enumerate(zip(days, heights, strict=True))
    ]
    return {"bars": bars, "width": 8 * len(bars) - 2, "label": label}


@register.filter
def pairs(mapping: dict[str, Any]) -> list[tuple[str, Any]]:
    """`mapping.items` in a template would find a user's key named "items" first."""
    return list(mapping.items())

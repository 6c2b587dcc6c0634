import nh3
from django import template
from django.utils.safestring import SafeString
from django.utils.timezone import localdate
from markdown_it import MarkdownIt

from facts.models import Fact, Progress
from facts.queries.reviews import waiting
from spaces.models import Space
from spaces.queries.workspace import workspace_today

register = template.Library()
# No raw HTML, and no images: loading one would tell its host who is reading.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
COUNTED_UP_TO = 99


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(nh3.clean(MARKDOWN.render(text)))


@register.filter
def review_backlog(space: Space) -> str:
    count = waiting().filter(space=space)[: COUNTED_UP_TO + 1].count()
    return f"{COUNTED_UP_TO}+" if count > COUNTED_UP_TO else str(count or "")


@register.filter
def progress(fact: Fact) -> Progress | None:
    return fact.progress(localdate(fact.as_of) if fact.as_of else workspace_today())

"""A theme's text always comes from its facts as they are now, so what is erased or excluded leaves it at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.db.models import Count, Min, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.utils.translation import gettext as _

from facts.models import Fact, Handling, Passage
from facts.models.facts import UNSCREENED
from facts.search.nearest import distance
from insights.models import Theme
from spaces import limits
from spaces.access import CURATORS, Grant
from spaces.errors import NotFound
from spaces.models import Space

SMALLEST = 3
EXAMPLES = 4
COMMON_CUSTOMERS = 3


@dataclass
class Outline:
    """A theme as its sample shows it."""

    id: int
    size: int
    is_estimate: bool
    used_share: float
    example: Fact


class Member(NamedTuple):
    wording: int
    digest: object
    scope: int
    uses: int
    sensitive: bool


@dataclass
class Detail:
    """A theme as the whole space holds it."""

    id: int
    count: int
    version: int  # The newest wording counted.
    scopes: int
    used: int
    sensitive: int
    typical: list[Fact]
    least_typical: list[Fact]
    common_sentences: list[str]


def open_to_themes(space: Space) -> QuerySet[Fact]:
    """A call's summary and a person's note each say too much to be pruned for a likeness."""
    return Fact.objects.live().filter(space=space).exclude(handling__in=[Handling.SUMMARY, Handling.PERSONAL])


def current(grant: Grant) -> QuerySet[Theme]:
    grant.require(CURATORS)
    return grant.space.themes.filter(model=grant.space.indexed_model).order_by("id")


def get_theme(grant: Grant, theme_id: int) -> Theme:
    if theme := current(grant).filter(pk=theme_id).first():
        return theme
    raise NotFound(_("There is no theme %d. The themes may have been found again since.") % theme_id)


def outlines(grant: Grant) -> list[Outline]:
    """The largest first."""
    themes = list(current(grant).defer("centre"))
    sampled = open_to_themes(grant.space).filter(wording__in={pk for each in themes for pk in each.wordings})
    uses = dict(sampled.values_list("wording", "times_reused"))
    left = {theme: [pk for pk in theme.wordings if pk in uses] for theme in themes}
    examples = by_wording([wordings[0] for wordings in left.values() if wordings])
    found = [
        Outline(
            id=theme.pk,
            size=round(len(wordings) * theme.scale),
            is_estimate=theme.scale > 1,
            used_share=sum(uses[pk] > 0 for pk in wordings) / len(wordings),
            example=examples[wordings[0]],
        )
        for theme, wordings in left.items()
        if len(wordings) >= SMALLEST and wordings[0] in examples
    ]
    return sorted(found, key=lambda each: -each.size)


def by_wording(wordings: list[int]) -> dict[int, Fact]:
    return {
        fact.wording_id: fact for fact in Fact.objects.filter(wording__in=wordings).select_related("scope")
    }


def members(theme: Theme) -> list[Member]:
    """Every fact in the space whose passages are all close to the centre, the most typical first.

    This reads each of the space's vectors: the approximate index would miss some.
    """
    passages = Passage.objects.filter(space=theme.space, model=theme.model).alias(
        away=distance(np.array(theme.centre, np.float32))
    )
    close = passages.filter(position=0, away__lte=-theme.min_cosine).order_by("away", "id")
    wordings = list(close.values_list("wording", flat=True))
    later = passages.filter(wording__in=wordings, position__gt=0)
    straying = (later.filter(away__gt=-theme.min_cosine) | later.filter(vector=None)).values("wording")
    facts = open_to_themes(theme.space).filter(wording__in=wordings).exclude(wording__in=straying)
    rows = facts.values_list("wording", "digest", "scope", "times_reused", "sensitive")
    found = {row[0]: Member(*row) for row in rows}
    return [found[pk] for pk in wordings if pk in found]


def detail(theme: Theme) -> Detail:
    every = members(theme)
    distinct: dict[object, int] = {}
    for member in every:
        distinct.setdefault(member.digest, member.wording)
    wordings = list(distinct.values())
    typical, furthest = wordings[:EXAMPLES], wordings[EXAMPLES:][::-1][:EXAMPLES]
    facts = by_wording(typical + furthest)
    return Detail(
        id=theme.pk,
        count=len(every),
        version=max((member.wording for member in every), default=0),
        scopes=len({member.scope for member in every}),
        used=sum(member.uses > 0 for member in every),
        sensitive=sum(member.sensitive for member in every),
        typical=[facts[pk] for pk in typical if pk in facts],
        least_typical=[facts[pk] for pk in furthest if pk in facts],
        common_sentences=common_sentences(theme),
    )


def common_sentences(theme: Theme) -> list[str]:
    """What several customers said in the same words, and so is no one's own. Only that may be copied out of erasure's reach.

    Excluded facts count too, since a theme is often excluded first.
    """
    said = Fact.objects.present().filter(wording__in=theme.wordings).values("digest")
    common = said.annotate(
        customers=Count(KeyTextTransform("customer", "scope__labels"), distinct=True),
        marked=Count("id", filter=Q(sensitive=True) | UNSCREENED),
        text=Min("content"),
    ).filter(customers__gte=COMMON_CUSTOMERS, marked=0)
    texts = (" ".join(row["text"].split()) for row in common.order_by("-customers", "text")[:EXAMPLES])
    return [text for text in texts if len(text) <= limits.SUMMARY_CHARACTERS]

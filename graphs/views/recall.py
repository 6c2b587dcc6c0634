from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from facts.forms import RecallForm, SettingsForm
from facts.queries.search import Hit
from graphs.queries.preview import preview
from graphs.queries.recall import answer
from spaces.access import ADMINS, CURATORS, Grant
from spaces.views.base import PageRequest, refusals_in, space_page

SUGGESTED_SCOPES = 5
PARTS = {
    "meaning": _("Meaning"),
    "subject": _("Subject"),
    "keywords": _("Keywords"),
    "context": _("Neighbours"),
    "date": _("Date"),
    "speaker": _("Speaker"),
    "form": pgettext_lazy("of a sentence", "Form"),
    "graph": _("Graph"),
    "importance": _("Importance"),
    "recency": _("Recency"),
    "usage": _("Use"),
    "reranker": _("Reranker"),
}


@space_page(CURATORS)
def try_recall(request: PageRequest, grant: Grant) -> HttpResponse:
    form = RecallForm(request.GET)
    hits: list[Hit] = []
    if form.is_valid():
        with refusals_in(form):
            hits = answer(grant, form.question())
    scopes = grant.space.scopes.filter(size__gt=0).exclude(labels={}).order_by("-id")[:SUGGESTED_SCOPES]
    return render(request, "facts/recall.html", {"form": form, "hits": with_bars(hits), "scopes": scopes})


def with_bars(hits: list[Hit]) -> list[tuple[Hit, list[dict[str, Any]]]]:
    """All bars share one scale, so that their lengths can be compared across parts and facts."""
    top = max((value for hit in hits for value in hit.parts.values()), default=0) or 1
    names = [name for name in PARTS if any(name in hit.parts for hit in hits)]
    return [
        (
            hit,
            [
                {"name": name, "label": PARTS[name], "value": hit.parts.get(name, 0), "top": top}
                for name in names
            ],
        )
        for hit in hits
    ]


@require_POST
@space_page(ADMINS)
def preview_settings(request: PageRequest, grant: Grant) -> HttpResponse:
    form, trial = SettingsForm(request.POST, grant.space), RecallForm(request.POST)
    for each in (form, trial):
        if not each.is_valid():
            return render(request, "facts/preview.html", {"form": each})
    seen = preview(grant, form.changes(), trial.question())
    context = {"preview": seen, "changes_threshold": "dedupe_threshold" in form.changed_data}
    return render(request, "facts/preview.html", context)

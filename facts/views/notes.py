"""A wiki's notes: facts that people edit in place."""

from itertools import pairwise

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.actions.replacing import replace, revert
from facts.actions.writing import write
from facts.differences import differences
from facts.forms import NoteForm
from facts.inputs import FactInput, Replacement, Selection
from facts.models import Fact, Kind, State
from facts.queries.browsing import browse
from facts.queries.facts import get_fact, versions
from spaces import limits
from spaces.access import CURATORS, Grant
from spaces.paging import PAGE_SIZE, paginate
from spaces.values import parse
from spaces.views.base import PageRequest, done, posted, refusals_in, space_page

VERSIONS_PER_PAGE = 10


def note_url(grant: Grant, note: Fact) -> str:
    return reverse("note", args=[grant.space.slug, note.pk])


@space_page(CURATORS)
def list_notes(request: PageRequest, grant: Grant) -> HttpResponse:
    selection = Selection(state=State.EXCLUDED if request.GET.get("removed") else State.LIVE)
    last_edited_first = ["-wording_id"]
    page = browse(
        grant, selection, request.GET.get("q", ""), request.GET.get("cursor"), PAGE_SIZE, last_edited_first
    )
    return render(request, "notes/list.html", {"page": page})


@space_page(CURATORS)
def show_note(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    return render(request, "notes/note.html", {"note": get_fact(grant, fact_id)})


@space_page(CURATORS)
def new_note(request: PageRequest, grant: Grant) -> HttpResponse:
    form = NoteForm(posted(request))
    if form.is_valid():
        with refusals_in(form):
            given = parse(FactInput, form.text() | {"scope": form.cleaned_data["scope"], "kind": Kind.NOTE})
            (written,), event = write(grant, [given])
            return done(request, _("Note saved."), event, to=note_url(grant, written.fact))
    return render(request, "notes/edit.html", {"form": form})


@space_page(CURATORS)
def edit_note(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    note = get_fact(grant, fact_id)
    form = NoteForm(posted(request), initial={"summary": note.summary, "content": note.content})
    context = {"form": form, "note": note}
    if form.is_valid():
        with refusals_in(form):
            _note, event = replace(
                grant, note, parse(Replacement, form.text() | {"replaces": request.POST.get("replaces")})
            )
            return done(request, _("Note saved."), event, to=note_url(grant, note))
        # The page comes back with the newer version's number, so saving again is a knowing overwrite.
        context["theirs"] = differences(note.content, form.text()["content"])
    return render(request, "notes/edit.html", context)


@require_POST
@space_page(CURATORS)
def preview_note(request: PageRequest, grant: Grant) -> HttpResponse:
    return render(
        request,
        "notes/preview.html",
        {"content": request.POST.get("content", "")[: limits.CONTENT_CHARACTERS]},
    )


@space_page(CURATORS)
def note_history(request: PageRequest, grant: Grant, fact_id: int) -> HttpResponse:
    note = get_fact(grant, fact_id)
    page = paginate(versions(note), request.GET.get("cursor"), VERSIONS_PER_PAGE)
    before_page = versions(note).filter(id__lt=page.items[-1].pk).first() if page.items else None
    changes = [
        (version, differences(earlier.content if earlier else "", version.content))
        for version, earlier in pairwise([*page.items, before_page])
        if version
    ]
    return render(request, "notes/history.html", {"note": note, "page": page, "changes": changes})


@require_POST
@space_page(CURATORS)
def revert_note(request: PageRequest, grant: Grant, fact_id: int, write_id: int) -> HttpResponse:
    note, event = revert(grant, get_fact(grant, fact_id), write_id)
    return done(request, _("That version is back."), event, to=note_url(grant, note))

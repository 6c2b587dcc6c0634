"""The preview keeps nothing: the browser sends the file again with each change, and to import it."""

from itertools import islice
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from facts.models import Outcome
from memory_admin.files.exporting import archive
from memory_admin.files.importing import matching, sources, staging
from memory_admin.files.importing.forms import ImportForm, selects
from memory_admin.files.importing.rows import Rejection, Row, UnreadableFile
from memory_admin.models import RejectedRow
from spaces.access import CURATORS, Grant
from spaces.errors import NotFound
from spaces.models import Job
from spaces.paging import paginate
from spaces.views.base import PageRequest, chosen_id, done, posted, refusals_in, space_page

CHECKED_ROWS = 1_000
SHOWN_ROWS = 8


@space_page(CURATORS)
def import_file(request: PageRequest, grant: Grant) -> HttpResponse:
    if job_id := chosen_id(request, "job"):
        return report(request, grant, job_id)
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_in(form):
            try:
                return receive(request, grant, form)
            except UnreadableFile as error:
                form.add_error(None, str(error))
    return render(request, "importing/upload.html", {"form": form})


def receive(request: PageRequest, grant: Grant, form: ImportForm) -> HttpResponse:
    upload, options = form.cleaned_data["file"], form.options()
    source = sources.open_file(upload.file, upload.name, options)
    context: dict[str, Any] = {"form": form, "source": source}
    if source.format == sources.ARCHIVE:
        if "start" not in request.POST:
            return render(request, "importing/upload.html", context | {"is_archive": True})
        upload.seek(0)
        event = archive.load(grant, upload.file)
        rejected_count = event.detail["rejected"]
        if rejected_count and not event.detail["outcomes"] and not event.undoable:
            form.add_error(None, _("Nothing was imported: every line of the archive was rejected."))
            return render(
                request, "importing/upload.html", {"form": form, "rejections": event.detail["rejections"]}
            )
        if rejected_count:
            message = _("The archive was imported. Rejected lines, listed here: %d.") % rejected_count
            return done(request, message, event, to=reverse("log", args=[grant.space.slug]))
        return done(request, _("The archive was imported."), event, to=grant.space.get_absolute_url())
    survey = matching.survey(source, options)
    context |= {"survey": survey, "columns": selects(survey.columns.values()), "unknown": survey.named(None)}
    if not context["unknown"]:
        rows = matching.rows(source, options, survey)
        if "start" in request.POST:
            job = staging.start(
                grant, rows, source.format, source.has_lines, survey.notices, len(survey.extra)
            )
            message = _("The import has started.")
            if survey.extra:
                message += " " + _("Kept in metadata: %s.") % Truncator(", ".join(survey.extra)).chars(200)
            return done(request, message, to=f"{request.path}?job={job.pk}")
        sample = list(islice(staging.checked(grant, rows), CHECKED_ROWS))
        rejected = [row for row in sample if isinstance(row, Rejection)]
        context |= {
            "rows": [row for row in sample if isinstance(row, Row)][:SHOWN_ROWS],
            "rejected": rejected[:SHOWN_ROWS],
            "rejected_count": len(rejected),
            "checked_count": len(sample),
        }
    return render(request, "importing/upload.html", context)


def report(request: PageRequest, grant: Grant, job_id: int) -> HttpResponse:
    job = grant.space.jobs.filter(pk=job_id, kind=Job.Kind.IMPORT).first()
    event = job and grant.space.events.filter(pk=job.arguments["event"]).first()
    if not job or not event:
        raise NotFound(_("There is no job %d.") % job_id)
    outcomes = [(Outcome(name).label, count) for name, count in event.detail.get("outcomes", {}).items()]
    page = paginate(RejectedRow.objects.filter(event=event), request.GET.get("cursor"), order=["id"])
    context = {"job": job, "event": event, "outcomes": outcomes, "page": page}
    return render(request, "importing/report.html", context)

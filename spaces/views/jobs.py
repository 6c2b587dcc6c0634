from django.http import HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event

from spaces.queries.jobs import get_job
from spaces.views.base import PageRequest, logged_in


@logged_in
def show_job(request: PageRequest, job_id: int) -> HttpResponse:
    """A progress bar that polls itself, and tells the page when the job ends."""
    job = get_job(request.user, job_id)
    response = render(request, "parts/job.html", {"job": job})
    return response if job.is_unfinished else trigger_client_event(response, "finished")

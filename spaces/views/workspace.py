from django.forms.models import model_to_dict
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from spaces.access import ADMINS
from spaces.actions.workspace import configure_workspace
from spaces.forms import WorkspaceForm
from spaces.models import Workspace
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def settings(request: PageRequest) -> HttpResponse:
    form = WorkspaceForm(posted(request), initial=model_to_dict(Workspace.current()))
    if form.is_valid():
        with refusals_in(form):
            _workspace, event = configure_workspace(request.user, form.cleaned_data)
            return done(request, _("Saved the workspace's settings."), event, to=reverse("workspace"))
    return render(request, "spaces/workspace.html", {"form": form})

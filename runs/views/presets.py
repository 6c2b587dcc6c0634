"""The preset pages that name agents. The form is in `facts`."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.actions import presets
from facts.queries.presets import all_presets
from runs.queries.agents import preset_users
from spaces.access import ADMINS
from spaces.views.base import PageRequest, done, page


@page(ADMINS)
def list_presets(request: PageRequest) -> HttpResponse:
    users = preset_users(request.user)
    rows = [(preset, users[preset.name]) for preset in all_presets()]
    return render(request, "facts/presets.html", {"presets": rows})


@require_POST
@page(ADMINS)
def delete_preset(request: PageRequest, name: str) -> HttpResponse:
    event = presets.delete_preset(request.user, name)
    if agents := preset_users(request.user)[name]:
        message = _("Deleted %(name)s. These agents used it, and now rank by the default: %(agents)s.")
        return done(request, message % {"name": name, "agents": ", ".join(agents)}, event)
    return done(request, _("Deleted %s.") % name, event)

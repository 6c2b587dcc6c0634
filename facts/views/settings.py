from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from facts.forms import SettingsForm
from spaces.access import ADMINS, Grant
from spaces.actions.spaces import update_space
from spaces.forms import AccessForm
from spaces.views.base import Visit, done, posted, refusals_in, space_page


@space_page(ADMINS)
def settings(request: Visit, grant: Grant) -> HttpResponse:
    form = SettingsForm(posted(request), grant.space)
    if form.is_valid():
        with refusals_in(form):
            return done(request, _("Settings saved."), update_space(grant, form.changes()))
    accesses = grant.space.accesses.select_related("actor").order_by("actor__role", "actor__name")
    return render(
        request, "facts/settings.html", {"form": form, "accesses": accesses, "access_form": AccessForm()}
    )

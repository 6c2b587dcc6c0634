from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from facts.actions import presets
from facts.forms import PresetForm
from facts.queries.presets import own_preset
from spaces.access import ADMINS
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def edit_preset(request: PageRequest, name: str = "") -> HttpResponse:
    form = PresetForm(posted(request), instance=own_preset(name) if name else None)
    form.fields["name"].disabled = bool(name)  # Agents ask for a preset by its name.
    if form.is_valid():
        options = form.cleaned_data.copy()
        with refusals_in(form):
            preset, event = presets.save_preset(request.user, options.pop("name"), options)
            return done(request, _("Saved %s.") % preset, event, to=reverse("presets"))
    return render(request, "facts/preset.html", {"form": form, "title": name or _("New preset")})

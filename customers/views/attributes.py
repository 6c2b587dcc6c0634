from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from customers.actions import attributes as definitions
from customers.forms import AttributeForm
from customers.queries.customers import attributes
from spaces.access import ADMINS
from spaces.errors import Conflict
from spaces.views.base import PageRequest, done, page, posted, refusals_in


@page(ADMINS)
def list_attributes(request: PageRequest) -> HttpResponse:
    return render(request, "customers/attributes.html", {"attributes": attributes()})


@page(ADMINS)
def edit_attribute(request: PageRequest, name: str = "") -> HttpResponse:
    form = AttributeForm(
        posted(request), instance=get_object_or_404(attributes(), name=name) if name else None
    )
    form.fields["name"].disabled = form.fields["type"].disabled = bool(name)
    if form.is_valid():
        with refusals_in(form):
            if not name and attributes().filter(name=form.cleaned_data["name"]).exists():
                raise Conflict(_("There is already an attribute with this name."))
            attribute, event = definitions.define_attribute(request.user, **form.cleaned_data)
            return done(request, _("Saved %s.") % attribute, event, to=reverse("attributes"))
    return render(
        request,
        "form.html",
        {"form": form, "title": name or _("New attribute"), "back": reverse("attributes")},
    )


@require_POST
@page(ADMINS)
def delete_attribute(request: PageRequest, name: str) -> HttpResponse:
    return done(request, _("Deleted %s.") % name, definitions.delete_attribute(request.user, name))

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from memory_admin.files.documents.forms import DocumentForm
from runs.actions import documents
from runs.inputs import Document
from spaces.access import CURATORS, Grant
from spaces.values import parse
from spaces.views.base import PageRequest, done, posted, refusals_in, space_page


@space_page(CURATORS)
def add_document(request: PageRequest, grant: Grant) -> HttpResponse:
    form = DocumentForm(posted(request), request.FILES or None, initial={"scope": request.GET.get("scope")})
    if form.is_valid():
        with refusals_in(form):
            run = documents.add_document(grant, parse(Document, form.cleaned_data))
            return done(request, _("The document is being read."), to=run.get_absolute_url())
    return render(request, "documents/add.html", {"form": form, "space": grant.space})

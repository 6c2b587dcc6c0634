from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from spaces.access import CURATORS, Grant
from spaces.forms import ScopeField
from spaces.views.base import PageRequest, space_page, valid


class GraphFilterForm(forms.Form):
    scope = ScopeField()


@space_page(CURATORS)
def graph(request: PageRequest, grant: Grant) -> HttpResponse:
    """The page draws itself from the API."""
    form = GraphFilterForm(request.GET)
    return render(request, "graphs/graph.html", {"form": form, "labels": valid(form)["scope"]})

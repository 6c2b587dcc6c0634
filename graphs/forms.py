from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from graphs.inputs import clean_entity, clean_relationship
from spaces import limits
from spaces.forms import ScopeField


class GraphFilterForm(forms.Form):
    scope = ScopeField()


class TriplePartField(forms.CharField):
    """Checked by the API's own function. The page's script fills its list of suggestions."""

    def __init__(self, label: Any, check: Callable[[str], str], example: str, suggestions: str) -> None:
        attributes = {
            "placeholder": example,
            "list": suggestions,
            "autocomplete": "off",
            "spellcheck": "false",
        }
        super().__init__(
            label=label, max_length=limits.SUMMARY_CHARACTERS, widget=forms.TextInput(attributes)
        )
        self.check = check

    def clean(self, value: Any) -> str:
        try:
            return self.check(super().clean(value))
        except ValueError as error:
            raise forms.ValidationError(str(capfirst(str(error)))) from None


class TripleForm(forms.Form):
    subject = TriplePartField(
        pgettext_lazy("of a triple", "Subject"), clean_entity, "person:alice", "entities"
    )
    relationship = TriplePartField(_("Relationship"), clean_relationship, "works_at", "relationships")
    object = TriplePartField(pgettext_lazy("of a triple", "Object"), clean_entity, "company:acme", "entities")
    scope = ScopeField(
        help_text=_("Whom it is about. With no scope, it is shared with everyone in the space.")
    )

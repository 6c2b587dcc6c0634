from django import forms
from django.utils.translation import gettext_lazy as _

from webhooks.verbs import ANNOUNCED


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=_("URL"),
        widget=forms.URLInput({"placeholder": "https://example.com/hooks/memory", "autofocus": True}),
    )
    events = forms.MultipleChoiceField(
        label=_("Send only these (with none ticked, everything is sent)"),
        choices=list(ANNOUNCED.items()),
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "in-columns"}),
    )

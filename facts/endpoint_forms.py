from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from facts import llm
from facts.actions.endpoints import ChatChange, EmbeddingChange, EndpointChange
from facts.embedding import remote
from facts.endpoints import Endpoint
from spaces.values import parse


class EndpointForm(forms.Form):
    endpoint: Endpoint
    shape: type[EndpointChange]

    url = forms.CharField(label=_("URL"), required=False, help_text=_("Empty turns it off."))
    model = forms.CharField(label=_("Model"), required=False, help_text=_("On Azure, the deployment's name."))
    key = forms.CharField(
        label=_("API key"),
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("Stored encrypted, and never shown again. Changing the URL drops it."),
    )
    remove_key = forms.BooleanField(label=_("Remove the saved key"), required=False)
    timeout = forms.FloatField(label=_("Time-out in seconds"), required=False)

    def __init__(self, data: Any, current: dict[str, Any], preset: str | None = None) -> None:
        chosen = {each["name"]: each for each in current["presets"]}.get(preset, {})
        proposed = {name: value for name, value in chosen.items() if name not in current["set_by_variables"]}
        super().__init__(data, initial=current | proposed, auto_id=f"{self.endpoint.name}_%s")
        self.current = current
        self.fields["timeout"].widget.attrs["placeholder"] = self.endpoint.default_timeout
        if current["has_key"]:
            self.fields["key"].widget.attrs["placeholder"] = _("A key is set")
        if not current["has_key"] or "key" in current["set_by_variables"]:
            del self.fields["remove_key"]
        for name in self.fields.keys() & current["set_by_variables"]:
            self.fields[name].disabled = True
            self.fields[name].help_text = "" if self.is_fixed else _("Set by a variable.")

    @property
    def is_fixed(self) -> bool:
        return "url" in self.current["set_by_variables"]

    def change(self) -> EndpointChange:
        """An empty key field leaves the saved key alone."""
        given = {name: value for name, value in self.cleaned_data.items() if not self.fields[name].disabled}
        if not given.pop("remove_key", False) and not given.get("key"):
            given.pop("key", None)
        return parse(self.shape, given)


class ChatForm(EndpointForm):
    endpoint, shape = llm.ENDPOINT, ChatChange

    max_tokens = forms.IntegerField(
        label=_("Token limit"), required=False, widget=forms.NumberInput({"placeholder": _("Automatic")})
    )


class EmbeddingForm(EndpointForm):
    endpoint, shape = remote.ENDPOINT, EmbeddingChange

    query_prefix = forms.CharField(label=_("Query prefix"), required=False, strip=False)
    passage_prefix = forms.CharField(label=_("Passage prefix"), required=False, strip=False)

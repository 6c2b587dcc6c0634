import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from customers.models import Attribute
from customers.queries.customers import Profile, attributes
from runs.models import Channel
from spaces import limits
from spaces.editing import EditForm, ListField
from spaces.forms import ScopeField
from spaces.queries.actors import all_agents
from spaces.values import Labels, clean_text

SPEAKERS = {
    "customer": "customer",
    "user": "customer",
    "고객": "customer",
    "agent": "agent",
    "assistant": "agent",
    "상담원": "agent",
    "상담사": "agent",
    "에이전트": "agent",
    "tool": "tool",
    "도구": "tool",
}
SPEAKER = re.compile(rf"\s*({'|'.join(SPEAKERS)})\s*[:：](.*)", re.IGNORECASE)


def attribute_field(attribute: Attribute, blank: Any) -> forms.Field:
    """Values stay text here; the action gives them their types."""
    yes_or_no: list[tuple[str, Any]] = [("true", _("Yes")), ("false", _("No"))]
    if (
        choices := yes_or_no
        if attribute.type == Attribute.Type.BOOLEAN
        else [(each, each) for each in attribute.choices]
    ):
        return forms.ChoiceField(label=attribute.title, required=False, choices=[("", blank), *choices])
    widget = forms.TextInput({"type": "date"} if attribute.type == Attribute.Type.DATE else {})
    return forms.CharField(
        label=attribute.title, required=False, max_length=limits.SUMMARY_CHARACTERS, widget=widget
    )


class AttributesForm(forms.Form):
    """Has a field `a.NAME` for each attribute, after its own."""

    blank: Any = ""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields |= {f"a.{each.name}": attribute_field(each, self.blank) for each in attributes()}

    def values(self) -> dict[str, Any]:
        return {
            name[2:]: self.cleaned_data[name] or None for name in self.changed_data if name.startswith("a.")
        }


class CustomerFilterForm(AttributesForm):
    blank = _("Any")
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=limits.ID_CHARACTERS,
        widget=forms.SearchInput(
            {"placeholder": _("Name, id or phone number"), "autocomplete": "off", "data-key": "/"}
        ),
    )


class CustomerForm(EditForm, AttributesForm):
    name = forms.CharField(label=_("Name"), required=False, max_length=limits.ID_CHARACTERS)
    phone = forms.CharField(label=_("Phone number"), required=False, max_length=30)

    def __init__(self, data: Any, customer: Profile) -> None:
        values = {
            f"a.{each.attribute.name}": str(each.value).lower()
            if isinstance(each.value, bool)
            else each.value
            for each in customer.values
        }
        super().__init__(data, initial={"name": customer.name, "phone": customer.phone, **values})

    def identity(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in ("name", "phone") if name in self.changed_data}


class AttributeForm(EditForm, forms.ModelForm):
    class Meta:
        model = Attribute
        fields = ["title", "name", "type", "choices", "description"]
        field_classes = {"choices": ListField}
        help_texts = {
            "title": _("Shown to staff and to the agent, such as Membership tier."),
            "name": _("For the API, such as tier. It never changes."),
            "choices": _("For the type Choice. Separate with commas."),
            "description": _("Helps extraction to recognise it."),
        }


class TrialForm(forms.Form):
    agent = forms.ModelChoiceField(
        all_agents().order_by("name"),
        label=_("Agent"),
        to_field_name="name",
        empty_label=None,
    )
    customer = forms.CharField(
        label=_("Customer id"), initial="trial", help_text=_("A real id shows their real briefing.")
    )
    channel = forms.ChoiceField(label=_("Channel"), choices=Channel.choices)
    messages = forms.CharField(
        label=_("Conversation"),
        widget=forms.Textarea(
            {"rows": 12, "placeholder": _("customer: I moved to Ulsan last month\nagent: Thanks, noted")}
        ),
        help_text=_("Start each turn with customer:, agent: or tool:."),
    )

    def clean_messages(self) -> list[dict[str, str]]:
        turns: list[tuple[str, list[str]]] = []
        for line in self.cleaned_data["messages"].splitlines():
            if start := SPEAKER.match(line):
                turns.append((SPEAKERS[start[1].lower()], [start[2]]))
            elif turns:
                turns[-1][1].append(line)
            else:
                raise forms.ValidationError(_("The first line does not say who is speaking."))
        return [{"role": role, "text": "\n".join(lines).strip()} for role, lines in turns]


class ReferenceForm(forms.Form):
    reference = forms.CharField(required=False, max_length=limits.SUMMARY_CHARACTERS)


class ErasureCheckForm(forms.Form):
    subject = forms.CharField(
        label=_("Customer id, or a scope"),
        required=False,
        widget=forms.SearchInput({"placeholder": _("Customer id, or a scope"), "autocomplete": "off"}),
    )

    def clean_subject(self) -> Labels:
        text = clean_text(self.cleaned_data["subject"])
        if text.startswith("{") or ("=" in text and not text.endswith("=")):
            return ScopeField().clean(text)
        return {"customer": text} if text else {}

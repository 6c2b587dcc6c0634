from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from customers.models import Attribute
from customers.queries.customers import Profile, attributes
from facts.models import Kind
from runs.extraction.coercion import TEXT_CHARACTERS
from runs.models import Channel
from runs.pasting.reading import Pasted, Reading, read
from spaces import limits
from spaces.editing import EditForm, ListField
from spaces.errors import Invalid
from spaces.forms import ScopeField
from spaces.models import Actor, Space
from spaces.values import Labels, clean_text, parse

SPEAKER_PREFIX = "speaker."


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
    return forms.CharField(label=attribute.title, required=False, max_length=TEXT_CHARACTERS, widget=widget)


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
    overdue = forms.BooleanField(label=_("Overdue only"), required=False)


class NewCustomerForm(forms.Form):
    id = forms.CharField(
        label=_("Customer id"),
        max_length=limits.ID_CHARACTERS,
        widget=forms.TextInput({"autofocus": True}),
        help_text=_("The id that your agents will give when they start a conversation. It never changes."),
    )
    name = forms.CharField(label=_("Name"), required=False, max_length=limits.ID_CHARACTERS)
    phone = forms.CharField(label=_("Phone number"), required=False, max_length=30)
    space = forms.ChoiceField(label=_("Space"), help_text=_("The staff of this space will see them."))

    def __init__(self, data: Any, spaces: QuerySet[Space]) -> None:
        super().__init__(data)
        self.fields["space"].choices = spaces.values_list("slug", "name")  # type: ignore[attr-defined]


class MemoryForm(forms.Form):
    content = forms.CharField(label=_("Memory"), max_length=limits.CONTENT_CHARACTERS)
    kind = forms.ChoiceField(label=_("Kind"), choices=Kind.choices)
    agent = forms.CharField(label=_("Agent"))


class CorrectionForm(forms.Form):
    content = forms.CharField(label=_("Memory"), max_length=limits.CONTENT_CHARACTERS)
    replaces = forms.IntegerField(required=False)


class ReportForm(forms.Form):
    note = forms.CharField(label=_("What is wrong?"), max_length=limits.QUERY_CHARACTERS)


class SwitchForm(forms.Form):
    memory = forms.ChoiceField(label=_("Memory"), choices=[("on", _("On")), ("off", _("Off"))])


class CustomerForm(EditForm, AttributesForm):
    name = forms.CharField(label=_("Name"), required=False, max_length=limits.ID_CHARACTERS)
    phones = ListField(
        forms.CharField(max_length=limits.ID_CHARACTERS),
        label=_("Phone numbers"),
        required=False,
        help_text=_("Separate with commas. The first is the main one."),
    )

    def __init__(self, data: Any, customer: Profile) -> None:
        values = {f"a.{each.attribute.name}": each.text for each in customer.values}
        super().__init__(data, initial={"name": customer.name, "phones": customer.phones, **values})
        for name, text in values.items():
            field = self.fields.get(name)
            # A choice that was since renamed is still their value.
            if isinstance(field, forms.ChoiceField) and not field.valid_value(text):
                field.choices = [*field.choices, (text, text)]  # type: ignore[misc]

    def identity(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("name", "phones") if name in self.changed_data}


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


class TranscriptForm(forms.Form):
    """Also reads `speaker.LABEL`: the role that the person chose for that label, if any."""

    messages = forms.CharField(
        label=_("Conversation"),
        max_length=limits.TRANSCRIPT_CHARACTERS,
        widget=forms.Textarea(
            {
                "rows": 16,
                "spellcheck": "false",
                "placeholder": _("Rep: How can I help?\nMaren: I moved to Ulsan last month."),
            }
        ),
        help_text=_("Paste it as it is: with names, times or no labels at all, or as JSON chat messages."),
    )

    @property
    def chosen(self) -> dict[str, Any]:
        return {
            name.removeprefix(SPEAKER_PREFIX): role
            for name, role in self.data.items()
            if name.startswith(SPEAKER_PREFIX) and role
        }

    def clean_messages(self) -> Reading:
        try:
            return read(parse(Pasted, {"text": self.cleaned_data["messages"], "speakers": self.chosen}))
        except Invalid as error:
            raise forms.ValidationError(str(error)) from None


class TrialForm(TranscriptForm):
    agent = forms.ModelChoiceField(
        Actor.objects.none(), label=_("Agent"), to_field_name="name", empty_label=None
    )
    customer = forms.CharField(
        label=_("Customer id"),
        initial="trial",
        max_length=limits.ID_CHARACTERS,
        help_text=_("A real id uses their real memory."),
    )
    channel = forms.ChoiceField(label=_("Channel"), choices=Channel.choices)

    def __init__(self, data: Any, agents: QuerySet[Actor], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["agent"].queryset = agents  # type: ignore[attr-defined]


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

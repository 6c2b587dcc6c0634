from datetime import date, datetime
from typing import Any

from django import forms
from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from phonenumbers import SUPPORTED_REGIONS, country_code_for_region

from spaces import scopes
from spaces.access import PEOPLE
from spaces.actions.keys import LONGEST_OVERLAP_HOURS, OVERLAP_HOURS
from spaces.days import end_of, midnight
from spaces.editing import EditForm
from spaces.errors import Invalid
from spaces.models import Actor, Role, Space
from spaces.queries.actors import all_agents
from spaces.values import Labels
from spaces.verbs import VERBS, WORKSPACE_VERBS
from spaces.zones import zone_names

ROLE_HELP = _(
    "Admins do everything. Operators curate the spaces granted, and viewers only read them. Support sees only customer pages."
)


class ScopeField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        widget = forms.TextInput(
            {"placeholder": "customer=c-17", "autocomplete": "off", "spellcheck": "false"}
        )
        super().__init__(**{"label": _("Scope"), "required": False, "widget": widget, **options})

    def clean(self, value: Any) -> Labels:
        try:
            return scopes.parse(super().clean(value))
        except Invalid as error:
            raise forms.ValidationError(capfirst(str(error).removeprefix("scope: "))) from None


def password_field(label: Any, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


def spaces_field() -> "forms.ModelMultipleChoiceField[Space]":
    return forms.ModelMultipleChoiceField(
        Space.objects.order_by("name"), label=_("Spaces"), required=False, widget=forms.CheckboxSelectMultiple
    )


def staff_role_field() -> forms.ChoiceField:
    choices = [(role, role.label) for role in PEOPLE]
    return forms.ChoiceField(label=_("Role"), choices=choices, initial=Role.OPERATOR, help_text=ROLE_HELP)


class FirstAdminForm(forms.Form):
    username = forms.CharField(
        label=_("Username"), max_length=150, widget=forms.TextInput({"autofocus": True})
    )
    password = password_field(_("Password"), help_text=_("At least 8 characters."))


def zone_choices() -> list[tuple[str, Any]]:
    return [("", _("Not chosen")), *((name, name) for name in sorted(zone_names()))]


def region_choices() -> list[tuple[str, Any]]:
    codes = sorted(SUPPORTED_REGIONS)
    return [("", _("Not chosen")), *((code, f"{code} (+{country_code_for_region(code)})") for code in codes)]


class WorkspaceForm(EditForm, forms.Form):
    time_zone = forms.ChoiceField(
        label=_("time zone"),
        choices=zone_choices,
        required=False,
        help_text=_("For times that have no zone, and for which day an event falls on."),
    )
    phone_region = forms.ChoiceField(
        label=_("phone region"),
        choices=region_choices,
        required=False,
        help_text=_("For phone numbers that have no country code."),
    )

    @property
    def wants_proposal(self) -> bool:
        return not self.is_bound and not self.initial.get("time_zone")


class SetupForm(FirstAdminForm, WorkspaceForm):
    field_order = ["username", "password"]


class NewPersonForm(forms.Form):
    username = FirstAdminForm.base_fields["username"]
    email = forms.EmailField(
        label=_("e-mail address"),
        required=False,
        help_text=_("If the identity provider has verified this address, they can log in without the link."),
    )
    role = staff_role_field()
    spaces = spaces_field()

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if not settings.OIDC:
            del self.fields["email"]


class NewPasswordForm(forms.Form):
    password = password_field(_("New password"), help_text=_("At least 8 characters."))


class PersonForm(EditForm, forms.Form):
    role = staff_role_field()
    spaces = spaces_field()
    is_active = forms.BooleanField(label=_("May log in"), required=False)


class LastDayField(forms.DateField):
    """Gives the moment at which the chosen day ends for the reader."""

    def __init__(self, help_text: Any) -> None:
        widget = forms.DateInput({"type": "date"})
        super().__init__(label=_("Last day"), required=False, widget=widget, help_text=help_text)

    def clean(self, value: Any) -> datetime | None:
        day = super().clean(value)
        return day and end_of(day)


class RotationForm(forms.Form):
    overlap_hours = forms.IntegerField(
        label=_("Overlap, in hours"),
        initial=OVERLAP_HOURS,
        min_value=0,
        max_value=LONGEST_OVERLAP_HOURS,
        help_text=_("How long the old key goes on working. 0 revokes it at once."),
    )
    expires_at = LastDayField(_("Empty gives the new key the same lifetime as the old one."))


class KeyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150, help_text=_("Where the key will be used."))
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.AGENT)
    spaces = spaces_field()
    agent = forms.ModelChoiceField(
        all_agents().order_by("name"),
        label=_("Agent"),
        required=False,
        to_field_name="name",
        empty_label=_("A new agent, named after the key"),
        help_text=_("The key reaches this agent's spaces. Any others ticked above are for this key alone."),
    )
    pinned = ScopeField(
        label=_("Pin to a scope"), help_text=_("For an agent's key: it stays inside this scope.")
    )
    expires_at = LastDayField(_("Empty makes a key that does not expire."))

    def clean_agent(self) -> str:
        return str(self.cleaned_data["agent"] or "")


class NewSpaceForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, widget=forms.TextInput({"autofocus": True}))
    slug = forms.SlugField(
        label=_("Slug"),
        max_length=64,
        required=False,
        allow_unicode=True,
        help_text=_("Used in addresses and the API, and never changes. Empty makes it from the name."),
    )
    form = forms.ChoiceField(
        label=_("Form"),
        choices=Space.Form.choices,
        help_text=_("Vector holds facts, graph adds entities and relations, and wiki holds Markdown notes."),
    )


class LogFilterForm(forms.Form):
    verb = forms.ChoiceField(
        label=_("Event"), required=False, choices=[("", _("All events")), *VERBS.items()]
    )
    actor = forms.CharField(label=_("Who"), required=False, widget=forms.TextInput({"placeholder": _("Who")}))
    run = forms.CharField(label=_("Run"), required=False, widget=forms.TextInput({"placeholder": _("Run")}))
    scope = ScopeField()
    before = forms.DateField(label=_("Up to"), required=False, widget=forms.DateInput({"type": "date"}))

    def conditions(self) -> dict[str, Any]:
        data = self.cleaned_data.copy()
        return {"who": data.pop("actor"), "in_run": data.pop("run")} | data

    def clean_before(self) -> datetime | None:
        return self.cleaned_data["before"] and end_of(self.cleaned_data["before"])


class WorkspaceLogFilterForm(forms.Form):
    verb = forms.ChoiceField(
        label=_("Event"),
        required=False,
        choices=[
            ("", _("All events")),
            *WORKSPACE_VERBS.items(),
            *((verb, VERBS[verb]) for verb in ("erase", "undo")),
        ],
    )
    who = forms.CharField(
        label=_("Who"), required=False, max_length=150, widget=forms.TextInput({"placeholder": _("Who")})
    )
    since = forms.DateField(label=_("Since"), required=False, widget=forms.DateInput({"type": "date"}))
    before = forms.DateField(label=_("Up to"), required=False, widget=forms.DateInput({"type": "date"}))

    def clean_since(self) -> datetime | None:
        return self.cleaned_data["since"] and midnight(max(self.cleaned_data["since"], date(1900, 1, 2)))

    def clean_before(self) -> datetime | None:
        return self.cleaned_data["before"] and end_of(self.cleaned_data["before"])


class AccessForm(forms.Form):
    actor = forms.ModelChoiceField(
        Actor.objects.filter(is_active=True).exclude(role=Role.ADMIN).order_by("name"),
        label=_("Person, agent or key"),
        empty_label=_("Choose a person, agent or key"),
    )
    shared_writes = forms.BooleanField(required=False)

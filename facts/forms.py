from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from facts.embedding.catalogue import MODELS
from facts.embedding.remote import ENDPOINT, PREFIX
from facts.inputs import FactInput, Question, Selection
from facts.models import Kind, Preset, Review, State, View
from facts.queries.lists import MOST_USED_FIRST
from facts.queries.presets import all_presets
from spaces import limits
from spaces.days import end_of, midnight
from spaces.editing import SHOWN, EditForm, ListField
from spaces.forms import ScopeField
from spaces.models import Space
from spaces.scopes import is_shared
from spaces.values import parse

SORTS = {
    "": (_("Most recurring first"), ("-recurrence", "-id")),
    "newest": (_("Newest first"), ("-id",)),
    "oldest": (_("Oldest first"), ("id",)),
    "used": (_("Most used first"), MOST_USED_FIRST),
}


class PastForm(forms.Form):
    as_of = forms.DateField(label=_("As of"), required=False, widget=forms.DateInput({"type": "date"}))

    @property
    def moment(self) -> datetime | None:
        """The last instant of the chosen day, or now if that is still to come."""
        self.is_valid()
        day = self.cleaned_data.get("as_of")
        return day and min(end_of(day) - timedelta(microseconds=1), timezone.now())


class FiltersForm(PastForm):
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("All kinds")), *Kind.choices])
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    def filters(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "kind": data["kind"] or None,
            "since": data["since"] and midnight(data["since"]),
            "before": data["until"] and end_of(data["until"]),
        }


class FactFilterForm(FiltersForm):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=limits.QUERY_CHARACTERS,
        widget=forms.SearchInput({"placeholder": _("Search facts"), "autocomplete": "off", "data-key": "/"}),
    )
    match = forms.ChoiceField(
        label=_("Match"), required=False, choices=[("", _("Best match")), ("text", _("Exact text"))]
    )
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[("", State.LIVE.label), *State.choices[1:], ("all", _("All states"))],
    )
    sort = forms.ChoiceField(
        label=_("Sort"), required=False, choices=[(name, label) for name, (label, _order) in SORTS.items()]
    )
    like = forms.IntegerField(required=False, min_value=1, max_value=2**62, widget=forms.HiddenInput)
    view = forms.ChoiceField(label=_("List"), required=False, choices=[("", _("All facts")), *View.choices])
    scope = ScopeField()

    @property
    def query(self) -> str:
        """What to rank by. Exact text is a condition instead, so that it finds every match."""
        return "" if self.cleaned_data["match"] else self.cleaned_data["q"]

    @property
    def order(self) -> tuple[str, ...]:
        is_most_used = self.cleaned_data["view"] == View.MOST_USED
        return SORTS[self.cleaned_data["sort"] or ("used" if is_most_used else "")][1]

    def selection(self) -> Selection:
        data = self.cleaned_data
        conditions = {
            "scope": data["scope"],
            "state": data["state"] or None,
            "view": data["view"] or None,
            "contains": data["q"] if data["match"] else "",
        }
        return parse(Selection, conditions | self.filters())


class BulkForm(forms.Form):
    """For all that match: how many the page said there were, and the newest fact that it knew of."""

    count = forms.IntegerField(required=False)
    up_to = forms.IntegerField(required=False, min_value=1, max_value=2**62)


class FactForm(forms.Form):
    content = forms.CharField(label=_("Content"), widget=forms.Textarea({"rows": 4, "autofocus": True}))
    scope = ScopeField(help_text=_("Whom it is about."))
    shared = forms.BooleanField(
        label=_("It is about nobody, and every agent in this space may be told"), required=False
    )
    kind = forms.ChoiceField(label=_("Kind"), choices=Kind.choices)
    importance = forms.FloatField(
        label=_("Importance"),
        min_value=0,
        max_value=1,
        initial=0.5,
        widget=forms.NumberInput({"step": "0.1"}),
    )

    def clean(self) -> None:
        if (
            "scope" in self.cleaned_data
            and is_shared(self.cleaned_data["scope"])
            and not self.cleaned_data["shared"]
        ):
            self.add_error("scope", _("Say whom it is about, or tick the box below."))

    def fact(self) -> FactInput:
        given = {name: value for name, value in self.cleaned_data.items() if name != "shared"}
        return parse(FactInput, given | {"content": given["content"].replace("\r\n", "\n")})


class SettingsForm(EditForm, forms.ModelForm):
    endpoint_model = forms.CharField(
        label=_("The model's name on your endpoint"), required=False, max_length=150
    )

    class Meta:
        model = Space
        fields = [
            "name",
            "form",
            "embedding_model",
            "dedupe_threshold",
            "supersede_on_conflict",
            "single_valued",
            "decay_days",
            "recency_boost",
            *Preset.OVERRIDES,
            "consolidation",
            "read_retention_days",
        ]
        widgets = {"embedding_model": forms.Select}
        field_classes = {"single_valued": ListField}
        help_texts = {
            "form": _("Switching loses nothing: triples stay as facts, and facts stay beside the graph."),
            "embedding_model": _("A change re-embeds in the background, while reads and writes go on."),
            "dedupe_threshold": _("A cosine. Below it, two facts are never folded."),
            "supersede_on_conflict": _(
                "On: a newer contradicting fact retires the older. Off: both stay, and the pair goes to Review."
            ),
            "single_valued": _(
                "In a graph, a second object for one of these is a conflict. Separate with commas."
            ),
            "decay_days": _(
                "A fact left unused this long keeps 37 percent of its importance. Empty turns decay off."
            ),
            "recency_boost": _(
                "Prefer the newer of two similar matches. Turn off for glossaries and procedures."
            ),
            "top_k": _("How many facts a recall returns unless it asks for another number."),
            "min_relevance": _("From 0, unrelated, to 1, the same. A fact below it is left out."),
            "consolidation": _("Merges related facts, folds duplicates and applies decay. It can be undone."),
            "read_retention_days": _("How long recalls stay in the Log. Changes stay for good."),
        }

    def __init__(self, data: Any, space: Space) -> None:
        super().__init__(data, instance=Space.objects.get(pk=space.pk))
        is_wiki = space.form == Space.Form.WIKI
        choices = [choice for choice in Space.Form.choices if (choice[0] == Space.Form.WIKI) == is_wiki]
        self.fields["form"].widget.choices = choices
        offered = [PREFIX + name] if (name := ENDPOINT.setting("MODEL")) else []
        models = [
            (name, name.rpartition("/")[2])
            for name in dict.fromkeys([*MODELS, *offered, space.embedding_model])
        ]
        self.fields["embedding_model"].widget.choices = [
            *models,
            (PREFIX, _("Another, on your own endpoint")),
        ]

    def clean_embedding_model(self) -> str:
        if (model := self.cleaned_data["embedding_model"]) != PREFIX:
            return model
        if name := (self["endpoint_model"].data or "").strip():
            return PREFIX + name
        raise forms.ValidationError(_("Give the model's name below."))

    def changes(self) -> dict[str, Any]:
        return {
            name: self.cleaned_data[name]
            for name in self.changed_data
            if name not in (SHOWN, "endpoint_model")
        }


def preset_choices() -> list[tuple[str, Any]]:
    return [("", _("Default preset")), *((preset.name, preset.name) for preset in all_presets())]


class MetadataField(forms.JSONField):
    def prepare_value(self, value: Any) -> Any:
        """An empty box stays empty, where Django would write `null` in it."""
        return "" if value is None else super().prepare_value(value)


class RecallForm(FiltersForm):
    query = forms.CharField(
        label=_("Query"),
        required=False,
        max_length=limits.QUERY_CHARACTERS,
        widget=forms.SearchInput(
            {"placeholder": _("Ask what an agent would ask"), "autocomplete": "off", "data-key": "/"}
        ),
    )
    scope = ScopeField(label=_("As scope"))
    preset = forms.ChoiceField(label=_("Preset"), required=False, choices=preset_choices)
    limit = forms.IntegerField(label=_("Top-k"), required=False, min_value=1, max_value=limits.PAGE_ITEMS)
    metadata = MetadataField(
        label=_("Metadata"),
        required=False,
        widget=forms.TextInput(
            {"placeholder": '{"order": 4412}', "autocomplete": "off", "spellcheck": "false"}
        ),
    )

    def question(self) -> Question:
        asked = {name: self.cleaned_data[name] for name in ("query", "scope", "preset", "limit", "metadata")}
        return parse(Question, asked | self.filters() | {"as_of": self.moment})


class PresetForm(EditForm, forms.ModelForm):
    class Meta:
        model = Preset
        fields = ["name", *Preset.OPTIONS]

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if not self.instance.pk and any(preset.name == name for preset in all_presets()):
            raise forms.ValidationError(_("There is already a preset with this name."))
        return name


class DecisionForm(forms.Form):
    decision = forms.TypedChoiceField(choices=Review.Decision.choices, coerce=Review.Decision)


class NoteForm(forms.Form):
    summary = forms.CharField(label=_("Title"), max_length=limits.SUMMARY_CHARACTERS)
    scope = ScopeField(help_text=_("Empty shares the note with everyone in the space."))
    content = forms.CharField(label=_("Markdown"), strip=False, widget=forms.Textarea({"rows": 18}))

    def text(self) -> dict[str, Any]:
        return {
            "summary": self.cleaned_data["summary"],
            "content": self.cleaned_data["content"].replace("\r\n", "\n"),
        }

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from facts.inputs import Question, Selection
from facts.models import Kind, Preset, Review, State
from facts.queries.presets import all_presets
from spaces import limits
from spaces.days import end_of, midnight
from spaces.forms import ScopeField
from spaces.models import Space
from spaces.values import parse


class FactFilterForm(forms.Form):
    q = forms.CharField(
        label=_("Search"),
        required=False,
        max_length=limits.QUERY_CHARACTERS,
        widget=forms.SearchInput({"placeholder": _("Search facts"), "autocomplete": "off", "data-key": "/"}),
    )
    match = forms.ChoiceField(
        label=_("Match"), required=False, choices=[("", _("Best match")), ("text", _("Exact text"))]
    )
    kind = forms.ChoiceField(label=_("Kind"), required=False, choices=[("", _("All kinds")), *Kind.choices])
    state = forms.ChoiceField(
        label=_("State"),
        required=False,
        choices=[("", State.LIVE.label), *State.choices[1:], ("all", _("All states"))],
    )
    scope = ScopeField()
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))

    @property
    def query(self) -> str:
        """What to rank by. Exact text is a condition instead, so that it finds every match."""
        return "" if self.cleaned_data["match"] else self.cleaned_data["q"]

    def selection(self) -> Selection:
        data = self.cleaned_data
        conditions = {
            "scope": data["scope"],
            "kind": data["kind"] or None,
            "state": data["state"] or None,
            "contains": data["q"] if data["match"] else "",
            "since": data["since"] and midnight(data["since"]),
            "before": data["until"] and end_of(data["until"]),
        }
        return parse(Selection, conditions)


class SettingsForm(forms.ModelForm):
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
        widgets = {"embedding_model": forms.TextInput({"list": "models", "spellcheck": "false"})}
        help_texts = {
            "form": _("Switching loses nothing: triples stay as facts, and facts stay beside the graph."),
            "embedding_model": _(
                "A built-in model, or openai:NAME for one on your own endpoint. "
                "A change re-embeds in the background, while reads and writes go on."
            ),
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

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def preset_choices() -> list[tuple[str, Any]]:
    return [("", _("Default preset")), *((preset.name, preset.name) for preset in all_presets())]


class RecallForm(forms.Form):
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

    def question(self) -> Question:
        return parse(Question, self.cleaned_data)


class PresetForm(forms.ModelForm):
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

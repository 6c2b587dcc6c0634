from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from facts.forms import preset_choices
from runs.inputs import AgentSettings
from runs.models import Agent, Channel
from runs.queries.agents import Attached
from spaces import limits
from spaces.editing import EditForm, ListField
from spaces.forms import ScopeField
from spaces.models import Actor, Job, Space
from spaces.queries.actors import all_agents
from spaces.values import parse


class NewAgentForm(forms.Form):
    slug = forms.SlugField(
        label=_("Slug"),
        max_length=64,
        allow_unicode=True,
        widget=forms.TextInput({"autofocus": True}),
        help_text=_("Names the agent in the API and in its facts' scope, and never changes."),
    )
    space = forms.ModelChoiceField(
        Space.objects.order_by("name"),
        label=_("Remember in"),
        required=False,
        help_text=_("Where what it learns in a conversation is kept. You can attach more spaces next."),
    )

    def settings(self) -> AgentSettings:
        space = self.cleaned_data["space"]
        return parse(
            AgentSettings, {"spaces": [{"space": space.slug, "auto_remember": True}] if space else []}
        )


class ExamplesField(ListField):
    def __init__(self, **options: Any) -> None:
        line, widget = forms.CharField(max_length=limits.SUMMARY_CHARACTERS), forms.Textarea({"rows": 3})
        super().__init__(line, delimiter="\n", max_length=100, required=False, widget=widget, **options)


class ExamplesForm(forms.Form):
    never_remember = ExamplesField()


class AttachmentForm(EditForm, forms.Form):
    attached = forms.BooleanField(label=_("Attached"), required=False)
    preset = forms.ChoiceField(label=_("Preset"), required=False)
    auto_remember = forms.BooleanField(label=_("Auto-remember"), required=False)
    approve_first = forms.BooleanField(label=_("Approve first"), required=False)
    shared_writes = forms.BooleanField(label=_("Shared writes"), required=False)

    def __init__(
        self, data: Any, space: Space, current: Attached | None, presets: list[tuple[str, Any]]
    ) -> None:
        initial = current and vars(current) | {"attached": True, "shared_writes": current.grant.shared_writes}
        super().__init__(data, prefix=str(space.pk), initial=initial or None)
        self.space = space
        self.fields["preset"].choices = presets  # type: ignore[attr-defined]

    def clean_attached(self) -> bool:
        """Choosing anything in the row of a space that is not attached attaches it."""
        return self.cleaned_data["attached"] or (not self.initial and self.has_changed())


class AgentForm(EditForm, forms.ModelForm):
    mask_pii = forms.BooleanField(
        label=_("Mask personal numbers"),
        required=False,
        help_text=_(
            "Cards, accounts, ids, phone numbers and e-mail addresses are replaced before anything is stored."
        ),
    )
    briefing_channels = forms.MultipleChoiceField(
        label=_("Channels that get a briefing"),
        choices=Channel.choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=_("Add chat or web only where you know who the customer is."),
    )
    never_remember = ExamplesField(
        label=_("Never remember"),
        help_text=_(
            "One example on each line, such as “I earn 50,000 a year”. Whatever resembles one is dropped."
        ),
    )
    transfers_to = forms.ModelMultipleChoiceField(
        Actor.objects.none(),
        label=_("May also transfer to"),
        required=False,
        to_field_name="name",
        widget=forms.CheckboxSelectMultiple,
    )

    class Meta:
        model = Agent
        fields = [
            "memory_enabled",
            "mask_pii",
            "briefing_channels",
            "briefing_characters",
            "summary_days",
            "transcript_days",
            "idle_minutes",
            "time_zone",
            "remember_description",
            "never_remember",
            "extractor",
            "extraction_instructions",
        ]
        widgets = {
            "remember_description": forms.Textarea({"rows": 4}),
            "extraction_instructions": forms.Textarea({"rows": 3}),
        }
        help_texts = {
            "memory_enabled": _("Off: nothing is extracted, and the agent gets no briefing or context."),
            "idle_minutes": _(
                "Only a conversation whose turns are appended. It is then remembered like any other."
            ),
            "summary_days": _(
                "An open issue stays twice as long, and a promise with a date until it is done."
            ),
            "transcript_days": _(
                "Empty keeps them for good. Older transcripts are destroyed within minutes of saving, "
                "with no undo. Facts and their quotes remain."
            ),
            "extractor": _(
                "A language model rewrites facts cleanly, and is sent the transcript and related memories."
            ),
            "extraction_instructions": _(
                "What to look for or leave out, such as “Note each pet's name and breed”. The built-in extractor ignores this."
            ),
            "time_zone": _("For words such as “tomorrow”. Leave it empty to use the workspace's."),
            "remember_description": _(
                "What the agent's model reads when it decides whether to remember something."
            ),
        }

    def __init__(self, data: Any, agent: Agent, attached: list[Attached]) -> None:
        initial = {"mask_pii": agent.actor.mask_pii, "transfers_to": list(agent.transfers_to.all())}
        super().__init__(data, instance=agent, initial=initial)
        self.fields["extractor"].required = False
        others = all_agents().exclude(pk=agent.pk).order_by("name")
        self.fields["transfers_to"].queryset = others  # type: ignore[attr-defined]
        current, presets = {each.grant.space: each for each in attached}, preset_choices()
        self.attachments = [
            AttachmentForm(data, space, current.get(space), presets)
            for space in Space.objects.order_by("name")
        ]

    def clean_extractor(self) -> str:
        return self.cleaned_data["extractor"] or self.instance.extractor

    def clean_transfers_to(self) -> list[str]:
        return [agent.name for agent in self.cleaned_data["transfers_to"]]

    def is_valid(self) -> bool:
        return all([super().is_valid(), *(form.is_valid() for form in self.attachments)])

    def settings(self) -> AgentSettings:
        rows = [form.cleaned_data | {"space": form.space.slug} for form in self.attachments]
        return parse(
            AgentSettings, self.cleaned_data | {"spaces": [row for row in rows if row.pop("attached")]}
        )


class PartialScopeField(ScopeField):
    """Labels, or else any text to look for in a scope's values."""

    def clean(self, value: Any) -> Any:
        text = forms.CharField(required=False).clean(value)
        return super().clean(text) if "=" in text or text.startswith("{") else text


class RunFilterForm(forms.Form):
    name = forms.CharField(label=_("Run"), required=False, widget=forms.TextInput({"placeholder": _("Run")}))
    agent = forms.CharField(
        label=_("Agent"), required=False, widget=forms.TextInput({"placeholder": _("Agent")})
    )
    status = forms.ChoiceField(
        label=_("Extraction"), required=False, choices=[("", _("Any status")), *Job.Status.choices]
    )
    scope = PartialScopeField()

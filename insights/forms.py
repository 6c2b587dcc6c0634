from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from runs.forms import ExamplesField
from spaces.models import Role, Space


class NeverRememberForm(forms.Form):
    agent = forms.ChoiceField(label=_("Agent"))
    examples = ExamplesField(
        label=_("Examples"),
        help_text=_(
            "One on each line. Erasure does not reach an agent's settings, so write nothing personal."
        ),
    )

    def __init__(self, data: Any, space: Space, **options: Any) -> None:
        super().__init__(data, **options)
        self.agents = list(space.actors.filter(role=Role.AGENT).order_by("name").values_list("name", "name"))
        self.fields["agent"].choices = self.agents  # type: ignore[attr-defined]

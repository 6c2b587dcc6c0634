from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from facts.models import Preset
from spaces.errors import Invalid, NotFound


def built_in(name: str, description: Any, **options: Any) -> Preset:
    return Preset(name=name, description=description, **options)


BLENDED = built_in("blended", gettext_lazy("Meaning and keywords, then importance, recency and use."))
RECENT = built_in("recent", gettext_lazy("Related facts, newest first."), newest_first=True)
SIMILAR = built_in(
    "similar",
    gettext_lazy("The nearest vectors, and nothing else."),
    meaning_weight=1,
    keywords_weight=0,
    context_weight=0,
    importance_weight=0,
    recency_weight=0,
    usage_weight=0,
)
PRECISE = built_in(
    "precise",
    gettext_lazy("Blended, then the best twenty are reread word by word. Slower."),
    rerank=True,
)
BUILT_IN = {preset.name: preset for preset in (BLENDED, RECENT, SIMILAR, PRECISE)}


def all_presets() -> list[Preset]:
    return [*BUILT_IN.values(), *Preset.objects.filter(deleted=False).order_by("name")]


def own_preset(name: str) -> Preset:
    if preset := Preset.objects.filter(name=name, deleted=False).first():
        return preset
    raise NotFound(_("There is no preset “%s” that can be changed.") % name)


def choose_preset(name: str, query: str = "") -> Preset:
    """With no name, a query is blended, and a read without one is newest first."""
    if not name:
        return BLENDED if query.strip() else RECENT
    if preset := BUILT_IN.get(name) or Preset.objects.filter(name=name, deleted=False).first():
        return preset
    names = ", ".join(preset.name for preset in all_presets())
    raise Invalid(
        _("preset: there is none named “%(name)s”. Choose from %(names)s.") % {"name": name, "names": names}
    )

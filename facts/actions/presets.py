from copy import copy
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from facts.models import Preset
from facts.queries.presets import BUILT_IN, own_preset
from spaces.access import ADMINS, require
from spaces.errors import Conflict, Invalid
from spaces.journal import extend
from spaces.models import Actor, Event


def save_preset(actor: Actor, name: str, options: dict[str, Any]) -> tuple[Preset, Event]:
    """Create the preset, or change the options given."""
    require(actor, ADMINS)
    if name in BUILT_IN:
        raise Conflict(_("“%s” is built in. Give your preset another name.") % name)
    try:
        with extend(Event(actor=actor, verb="save_preset", detail={"name": name})) as journal:
            preset = Preset.objects.select_for_update().filter(name=name, deleted=False).first()
            check(copy(preset) or Preset(name=name), options)
            preset = preset or journal.add(Preset(name=name))
            journal.change(preset, **options)
    except IntegrityError:
        raise Conflict(_("Someone else has just created “%s”.") % name) from None
    return preset, journal.event


def check(draft: Preset, options: dict[str, Any]) -> None:
    for name, value in options.items():
        setattr(draft, name, value)
    draft.validate()
    if draft.meaning_weight == draft.keywords_weight == 0:
        raise Invalid(_("Meaning and keywords cannot both weigh nothing."))


def delete_preset(actor: Actor, name: str) -> Event:
    require(actor, ADMINS)
    with extend(Event(actor=actor, verb="delete_preset", detail={"name": name})) as journal:
        journal.change(own_preset(name), deleted=True)
    return journal.event

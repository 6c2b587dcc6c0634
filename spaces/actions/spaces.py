from copy import copy
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from spaces.access import ADMINS, Grant, require
from spaces.errors import Conflict, Invalid
from spaces.journal import record
from spaces.models import Actor, Event, Space


def create_space(
    actor: Actor, slug: str, name: str = "", form: str = Space.Form.VECTOR
) -> tuple[Space, Event]:
    require(actor, ADMINS)
    taken = Conflict(_("There is already a space “%s”.") % slug)
    if Space.objects.filter(slug=slug).exists():
        raise taken
    space = Space(slug=slug, name=name or slug, form=form)
    space.validate()
    try:
        with record(Grant(space, actor), "create_space", slug=slug, form=form) as journal:
            space.save()
    except IntegrityError:
        raise taken from None
    return space, journal.event


def update_space(grant: Grant, settings: dict[str, Any]) -> Event:
    grant.require(ADMINS)
    space = grant.space
    with record(grant, "configure") as journal:
        space.refresh_from_db(from_queryset=Space.objects.select_for_update(no_key=True))
        proposed(space, settings)
        journal.change(space, **settings)
        journal.event.detail = {name: settings[name] for name in journal.before.get(space, {})}
    return journal.event


def proposed(space: Space, settings: dict[str, Any]) -> Space:
    """An unsaved copy of the space with these settings, once they prove valid."""
    draft = copy(space)
    for name, value in settings.items():
        setattr(draft, name, value)
    draft.validate()
    if draft.form != space.form and Space.Form.WIKI in (draft.form, space.form):
        raise Invalid(_("form: a space switches between vector and graph only, not to or from a wiki."))
    if not draft.meaning_weight and not draft.keywords_weight:
        raise Invalid(_("Meaning and keywords cannot both weigh nothing."))
    return draft

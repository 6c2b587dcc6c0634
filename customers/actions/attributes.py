from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from customers.models import Attribute
from customers.queries.customers import attributes
from runs.extraction.coercion import fold
from spaces.access import ADMINS, require
from spaces.errors import Conflict, Invalid, NotFound
from spaces.journal import extend
from spaces.models import Actor, Event


def define_attribute(actor: Actor, name: str, **fields: Any) -> tuple[Attribute, Event]:
    """Create an attribute, or change its label, choices and description."""
    require(actor, ADMINS)
    draft = Attribute(name=name, **fields)
    draft.validate(constraints=False)
    if bool(draft.choices) != (draft.type == Attribute.Type.CHOICE):
        raise Invalid(_("choices: an attribute has them if, and only if, its type is choice."))
    label = fold(draft.title)
    if twin := next((each for each in attributes().exclude(name=name) if fold(each.title) == label), None):
        raise Invalid(_("label: the attribute “%s” has this label already.") % twin.name)
    try:
        with extend(Event(actor=actor, verb="save_attribute", detail={"name": name})) as journal:
            attribute = attributes().select_for_update().filter(name=name).first() or journal.add(draft)
            if attribute.type != draft.type:
                raise Conflict(_("An attribute's type cannot change. Delete it and define another."))
            journal.change(attribute, **fields)
    except IntegrityError:
        raise Conflict(_("Someone else has just created “%s”.") % name) from None
    return attribute, journal.event


def delete_attribute(actor: Actor, name: str) -> Event:
    require(actor, ADMINS)
    with extend(Event(actor=actor, verb="delete_attribute", detail={"name": name})) as journal:
        if not journal.change_all(attributes().filter(name=name), deleted=True):
            raise NotFound(_("There is no attribute “%s”. An admin defines them.") % name)
    return journal.event

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import AfterValidator, Field

from facts.inputs import FactInput
from graphs import names
from spaces.masking import PLACEHOLDER
from spaces.values import Content, Input, Labels, Line, Metadata, NotBlank

MAX_ALIASES = 100


def clean_entity(entity: str) -> str:
    type_, key = names.split(entity)
    if not type_.strip() or not key.strip():
        raise ValueError(_("write an entity as type:key, such as customer:alice"))
    if PLACEHOLDER.search(key):
        raise ValueError(_("a mask's placeholder is not an entity"))
    return f"{names.fold(type_)}:{key.strip()}"


def clean_relationship(name: str) -> str:
    if name.lstrip().startswith("^"):
        raise ValueError(_("a relationship cannot start with ^, which means backwards"))
    return names.relationship(name)


EntityId = Annotated[Line, AfterValidator(clean_entity)]
Name = Annotated[Line, NotBlank]
Relationship = Annotated[Name, AfterValidator(clean_relationship)]


class Triple(FactInput):
    """A fact with two ends. Without `content`, it is worded from their names."""

    subject: EntityId
    relationship: Relationship
    object: EntityId
    content: Content = ""


class Declaration(Input):
    entity: EntityId
    name: Line = ""
    aliases: Annotated[list[Name], Field(max_length=MAX_ALIASES)] = []
    attributes: Metadata = {}
    scope: Labels = {}

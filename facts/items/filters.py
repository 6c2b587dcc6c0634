"""A filter on items' values: fields that must be equal, or meet operators such as `{"$gt": 4}`."""

import operator
from typing import Any

from django.utils.translation import gettext as _

from spaces.errors import Invalid

ORDERS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}
OPERATORS = ["$eq", "$ne", *ORDERS]


def matches(value: Any, wanted: dict[str, Any]) -> bool:
    return isinstance(value, dict) and all(meets(value.get(name), each) for name, each in wanted.items())


def meets(value: Any, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return isinstance(value, list) and len(value) == len(wanted) and all(map(meets, value, wanted))
    if not isinstance(wanted, dict):
        return bool(value == wanted)
    if any(name.startswith("$") for name in wanted):
        return all(holds(value, name, operand) for name, operand in wanted.items())
    return matches(value, wanted)


def holds(value: Any, name: str, operand: Any) -> bool:
    """Numbers are ordered as numbers, and other text, such as dates, as text."""
    if name not in OPERATORS:
        raise Invalid(_("filter: an operator must be one of %s.") % ", ".join(OPERATORS))
    if name not in ORDERS:
        return (value == operand) is (name == "$eq")
    try:
        return ORDERS[name](float(value), float(operand))
    except (TypeError, ValueError, OverflowError):
        return isinstance(value, str) and isinstance(operand, str) and ORDERS[name](value, operand)

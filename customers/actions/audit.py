from typing import Any

from customers.models import Customer
from spaces.actions.audit import log_opening, pointer
from spaces.models import Actor


def log_customer_opened(actor: Actor, code: str) -> None:
    log_opening(actor, "open_customer", Customer.objects.filter(code=code))


def customer_pointer(code: str) -> dict[str, Any]:
    return pointer(Customer.objects.filter(code=code))

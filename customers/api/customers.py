from datetime import date, datetime
from typing import Annotated, Any

from ninja import Field, Path, Query, Router, Schema
from pydantic import Json

from customers.actions import attributes as definitions
from customers.actions import creating, customers, merging, opt_outs
from customers.actions.audit import customer_pointer, log_customer_opened
from customers.models import Attribute
from customers.phones import MOST_NUMBERS
from customers.queries.activity import only_overdue, with_activity
from customers.queries.customers import Profile, as_json, attributes, get_customer, profiles, search
from customers.queries.duplicates import all_duplicates, duplicates_of
from customers.queries.export import customer_export
from spaces import values
from spaces.access import STAFF, require
from spaces.actions.merges import MOST_IDS
from spaces.api.base import ApiRequest, Changed, Items, Paging
from spaces.journal import note
from spaces.locks import changing
from spaces.models import Actor
from spaces.paging import Page, paginate
from spaces.queries.opt_outs import is_opted_out

router = Router(tags=["Customers"])
Code = Path[values.Identifier]


class CustomerFilters(Paging):
    q: Annotated[values.Line, Field(description="Part of an id, a name or a phone number.")] = ""
    attributes: Annotated[values.Query, Field(description='JSON, such as {"tier": "gold"}')] = "{}"
    partly: Annotated[bool, Field(description="Whether part of a text attribute's value is a match.")] = False
    overdue: Annotated[bool, Field(description="Only those with an overdue issue or promise.")] = False


class Wanted(values.Input):
    attributes: Json[values.Metadata]


class CustomerChange(values.Input):
    name: values.Line | None = None
    phone: Annotated[values.Line | None, Field(description="Replaces the first number.")] = None
    phones: Annotated[list[values.Line], Field(max_length=MOST_NUMBERS * MOST_IDS)] | None = None
    attributes: values.Metadata = {}
    memory_enabled: bool | None = None


class Merge(values.Input):
    customers: Annotated[list[values.Identifier], Field(min_length=1, max_length=MOST_IDS)]


class CustomerOut(Schema):
    id: str
    merged: list[str]
    name: str
    phone: str
    phones: list[str]
    attributes: dict[str, Any]
    quotes: dict[str, str]
    created_at: datetime
    memory_enabled: bool


class ListedCustomer(CustomerOut):
    last_contact: datetime | None
    open_follow_ups: int
    overdue_follow_ups: int
    next_due_on: date | None


class DuplicateFilters(Paging):
    customer: values.Identifier | None = None


class DuplicatesOut(Schema):
    phone: str
    customers: list[ListedCustomer]


class AttributeIn(values.Input):
    label: values.Line = ""
    type: Attribute.Type = Attribute.Type.TEXT
    choices: list[values.Line] = []
    description: values.Line = ""


class AttributeOut(Schema):
    name: str
    label: str
    type: str
    choices: list[str]
    description: str


@router.get("/customers", response=Items[ListedCustomer])
def list_customers(request: ApiRequest, filters: Query[CustomerFilters]) -> Page[dict[str, Any]]:
    require(request.auth, STAFF)
    wanted = values.parse(Wanted, {"attributes": filters.attributes}).attributes
    found = search(request.auth, filters.q, wanted, filters.partly)
    found = only_overdue(request.auth, found) if filters.overdue else found
    page = paginate(found, filters.cursor, filters.limit, ["id"])
    return page.map_all(lambda rows: listed(request.auth, profiles(request.auth, rows)))


def listed(actor: Actor, found: list[Profile]) -> list[dict[str, Any]]:
    return [as_json(customer) | vars(activity) for customer, activity in with_activity(actor, found)]


@router.post("/customers", response=Changed)
def create_customer(request: ApiRequest, body: creating.NewCustomer) -> dict[str, int]:
    """Before their first conversation. `space` may be left out if you have only one."""
    return {"event": creating.create_customer(request.auth, body).pk}


@router.get("/customers/{customer}", response=CustomerOut)
def show_customer(request: ApiRequest, customer: Code) -> dict[str, Any]:
    found = get_customer(request.auth, customer)
    log_customer_opened(request.auth, found.code)
    return as_json(found) | {"memory_enabled": not is_opted_out({"customer": found.code})}


@router.patch("/customers/{customer}", response=Changed)
def change_customer(request: ApiRequest, customer: Code, body: CustomerChange) -> dict[str, int]:
    """Extraction never overwrites an attribute set here. Null clears one."""
    identity = body.model_dump(include={"name", "phone", "phones"}, exclude_none=True)
    with changing():
        event = customers.update_customer(request.auth, customer, identity, body.attributes)
        if body.memory_enabled is not None:
            opt_outs.switch_in(event, customer, body.memory_enabled)
    return {"event": event.pk}


@router.post("/customers/{customer}/merge", response=Changed)
def merge_customers(request: ApiRequest, customer: Code, body: Merge) -> dict[str, int]:
    """Merges those ids into this one. Undoing the event separates them."""
    return {"event": merging.merge(request.auth, customer, body.customers).pk}


@router.get("/customer-duplicates", response=Items[DuplicatesOut])
def list_duplicates(request: ApiRequest, filters: Query[DuplicateFilters]) -> Page[dict[str, Any]]:
    """Customers who have the same number, or ids that spell it. With `customer`, only that one's."""
    require(actor := request.auth, STAFF)
    page = (
        Page(duplicates_of(actor, get_customer(actor, filters.customer)))
        if filters.customer
        else all_duplicates(actor, filters.cursor, filters.limit)
    )
    return page.map(lambda each: {"phone": each.phone, "customers": listed(actor, each.customers)})


@router.get("/customers/{customer}/export", response=dict[str, Any])
def export_customer(request: ApiRequest, customer: Code) -> dict[str, Any]:
    """All that is held on the customer."""
    found = get_customer(request.auth, customer)
    exported = customer_export(request.auth, found)
    note(request.auth, "export_customer", **customer_pointer(found.code))
    return exported


@router.get("/attributes", response=Items[AttributeOut])
def list_attributes(request: ApiRequest) -> dict[str, Any]:
    return {"items": [attribute.spec for attribute in attributes()]}


@router.put("/attributes/{name}", response=Changed)
def define_attribute(request: ApiRequest, name: str, body: AttributeIn) -> dict[str, int]:
    fields = body.model_dump(mode="json", exclude={"label"})
    return {
        "event": definitions.define_attribute(request.auth, name, title=body.label or name, **fields)[1].pk
    }


@router.delete("/attributes/{name}", response=Changed)
def delete_attribute(request: ApiRequest, name: str) -> dict[str, int]:
    return {"event": definitions.delete_attribute(request.auth, name).pk}

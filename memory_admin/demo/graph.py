"""Dalbit Market's invented business customers, with their orders and incidents."""

from collections.abc import Iterator, Sequence

from graphs.actions.writing import declare, write_triples
from graphs.inputs import Declaration, Triple
from memory_admin.demo.customers import CUSTOMERS
from memory_admin.demo.timeline import Timeline
from spaces.access import Grant
from spaces.actions.spaces import create_space
from spaces.models import Actor, Space

SLUG = "demo-graph"

ENTITIES = [
    Declaration(
        entity="company:hanbit", name="Hanbit Foods", aliases=["한빛푸드"], attributes={"plan": "wholesale"}
    ),
    Declaration(entity="company:hanbit-inc", name="Hanbit Foods, Inc.", attributes={"plan": "trial"}),
    Declaration(entity="company:mangwon", name="망원 커피", aliases=["Mangwon Coffee"]),
    Declaration(entity="company:tidewell", name="Tidewell School"),
    Declaration(entity="company:saebom", name="새봄 어린이집"),
    Declaration(entity="company:northlight", name="Northlight Studio"),
    Declaration(entity="product:oat-milk", name="Oat milk"),
    Declaration(entity="product:beans", name="원두"),
    Declaration(entity="product:lunch-box", name="Lunch boxes"),
    Declaration(entity="product:fruit", name="제철 과일"),
    Declaration(entity="incident:broken-eggs", name="달걀 파손", attributes={"severity": 3}),
    Declaration(entity="customer:c-1001", name="김하늘", attributes={"language": "ko"}),
    Declaration(entity="customer:c-1002", name="Maren Okafor", attributes={"language": "en"}),
    Declaration(entity="customer:c-1003", name="박도윤", aliases=["Doyun Park"]),
    Declaration(entity="customer:c-1004", name="Theo Lindqvist"),
    Declaration(entity="customer:web-88", name="Okafor, Maren"),
    Declaration(entity="incident:cold-chain", name="Cold-chain failure", attributes={"severity": 2}),
    Declaration(entity="incident:double-charge", name="이중 결제 장애", attributes={"severity": 1}),
]
TRIPLES = """
    customer:c-1001 works_at company:hanbit
    customer:c-1002 works_at company:tidewell
    customer:c-1003 owns company:mangwon
    customer:c-1004 works_at company:hanbit-inc
    company:hanbit supplies company:mangwon
    company:hanbit-inc supplies company:tidewell
    order:58213 belongs_to customer:c-1001
    order:59004 belongs_to customer:c-1003
    order:60417 belongs_to customer:c-1002
    order:60988 belongs_to customer:web-88
    order:61102 belongs_to customer:c-1004
    incident:cold-chain affected order:58213
    incident:cold-chain affected order:60417
    incident:cold-chain affected order:59004
    incident:double-charge affected order:61102
    incident:double-charge affected order:60988
    company:mangwon buys product:oat-milk
    company:mangwon buys product:beans
    company:northlight buys product:beans
    company:tidewell buys product:lunch-box
    company:saebom buys product:fruit
"""
# A company's staff, by customer number, and the orders that it placed.
ACCOUNTS = {
    "hanbit": ([1007, 1009, 1013, 1017, 1021, 1025], [63110, 63245]),
    "tidewell": ([1008, 1010, 1012, 1016, 1020, 1028], [63302, 63377]),
    "mangwon": ([1011, 1019, 1027], [63420, 63468]),
    "saebom": ([1015, 1023, 1029, 1031, 1035], [63511, 63590]),
    "northlight": ([1014, 1018, 1022, 1030, 1034], [63634]),
}
BROKEN_EGGS = [63511, 63590, 63110]
AT_ONCE = 6


def triples() -> Iterator[Sequence[str]]:
    yield from map(str.split, TRIPLES.strip().splitlines())
    for company, (staff, orders) in ACCOUNTS.items():
        yield from ((f"customer:c-{number}", "works_at", f"company:{company}") for number in staff)
        yield from ((f"order:{number}", "belongs_to", f"company:{company}") for number in orders)
    yield from (("incident:broken-eggs", "affected", f"order:{number}") for number in BROKEN_EGGS)


def named(entity: str) -> Declaration:
    type_, key = entity.split(":")
    return Declaration(entity=entity, name=CUSTOMERS[key] if type_ == "customer" else f"Order {key}")


def plan(timeline: Timeline, admin: Actor) -> Space:
    grant = Grant(create_space(admin, SLUG, "Accounts (demo)", Space.Form.GRAPH)[0], admin)
    rows = [Triple(subject=subject, relationship=name, object=other) for subject, name, other in triples()]
    others = {end for row in rows for end in (row.subject, row.object)} - {each.entity for each in ENTITIES}
    declare(grant, ENTITIES + [named(entity) for entity in sorted(others)])
    for start in range(0, len(rows), AT_ONCE):
        timeline.at(
            timeline.ago((len(rows) - start) / 2), write_triples, grant, rows[start : start + AT_ONCE]
        )
    return grant.space

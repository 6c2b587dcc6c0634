"""Dalbit Market's invented business customers, with their orders and incidents."""

from graphs.actions.writing import declare, write_triples
from graphs.inputs import Declaration, Triple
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
"""


def fill(admin: Actor) -> None:
    grant = Grant(create_space(admin, SLUG, "Accounts (demo)", Space.Form.GRAPH)[0], admin)
    rows = [line.split() for line in TRIPLES.strip().splitlines()]
    orders = sorted({end for row in rows for end in row if end.startswith("order:")})
    declare(
        grant,
        ENTITIES + [Declaration(entity=order, name=order.title().replace(":", " ")) for order in orders],
    )
    write_triples(
        grant, [Triple(subject=subject, relationship=name, object=other) for subject, name, other in rows]
    )

"""What the support agent of Dalbit Market, an invented grocer, remembers."""

from datetime import timedelta

from django.utils import timezone

from facts.actions import pruning
from facts.actions.replacing import replace
from facts.actions.writing import write
from facts.inputs import FactInput, Question, Replacement
from facts.models import Fact, Kind
from runs.actions.agents import create_agent
from runs.actions.context import recall
from runs.inputs import AgentSettings, Attached
from spaces.access import Grant
from spaces.actions.keys import agent_actor
from spaces.actions.people import allow
from spaces.actions.spaces import create_space
from spaces.models import Actor

SLUG = "demo-support"
AGENT = "demo-agent"

POLICIES = [
    "Chilled goods that arrive above 10 °C are refunded in full, and no photo is needed.",
    "새벽 배송은 밤 11시까지 주문하면 다음 날 오전 7시 전에 도착한다.",
    "A refund to a card takes three to five working days. Store credit is immediate.",
    "정기배송은 발송 이틀 전까지 앱에서 건너뛰거나 날짜를 바꿀 수 있다.",
]
# Customer, days ago, kind, importance, content. A repeated line folds.
MEMORIES = [
    ("c-1001", 3, Kind.PREFERENCE, 0.5, "평일 오전에는 회의가 많아 문자로 연락받기를 원함"),
    ("c-1002", 90, Kind.PREFERENCE, 0.6, "Prefers e-mail to phone calls"),
    ("c-1002", 20, Kind.PREFERENCE, 0.6, "Prefers e-mail to phone calls"),
    (
        "c-1002",
        6,
        Kind.EVENT,
        0.6,
        "Order 60417 arrived with two broken eggs and a leaking carton of oat milk, and a replacement was promised with the next delivery",
    ),
    ("c-1002", 6, Kind.FACT, 0.2, "Said the weather was lovely"),
    ("c-1003", 120, Kind.PROFILE, 0.7, "망원동에서 작은 카페를 운영함"),
    ("c-1003", 58, Kind.PREFERENCE, 0.8, "세금계산서는 매월 말일에 한꺼번에 받기를 원함"),
    ("c-1003", 27, Kind.PREFERENCE, 0.8, "세금계산서는 매월 말일에 한꺼번에 받기를 원함"),
    ("c-1003", 9, Kind.FACT, 0.6, "매주 화요일에 우유 24팩을 정기배송으로 받음"),
    ("c-1004", 75, Kind.PROFILE, 0.6, "Lives in Daejeon"),
    ("c-1004", 40, Kind.PROFILE, 0.7, "Reads Korean slowly, and asked for messages in English"),
    ("c-1004", 15, Kind.PROCEDURE, 0.5, "Clearing the app's cache fixed the payment screen freezing"),
    ("c-1005", 50, Kind.PROFILE, 0.7, "어머니 댁으로 반찬을 대신 주문함"),
    ("c-1005", 5, Kind.PREFERENCE, 0.6, "광고 문자를 원하지 않음"),
    ("c-1004", 1, Kind.PROFILE, 0.6, "Lives in Ulsan"),
    ("c-1005", 2, Kind.PREFERENCE, 0.6, "광고 문자를 원함"),
    ("c-1003", 4, Kind.PROFILE, 0.7, "망원동에서 작은 카페를 운영하고 있어요"),
    ("c-1002", 4, Kind.PREFERENCE, 0.6, "prefers email to phone calls."),
    ("c-1002", 1, Kind.PREFERENCE, 0.6, "Would rather get an e-mail than a phone call"),
    ("c-1006", 21, Kind.PROFILE, 0.9, "Her son is allergic to sesame"),
    ("c-1006", 11, Kind.PROFILE, 0.9, "Her son is allergic to cashews"),
    ("c-1006", 33, Kind.PREFERENCE, 0.7, "Do not ring the bell before 8 am: the baby is asleep"),
    ("c-1006", 8, Kind.FACT, 0.5, "Has the family meal kit delivered every other Friday"),
]
QUESTIONS = [
    ("c-1001", "연락 방법"),
    ("c-1002", "How should we contact them?"),
    ("c-1003", "세금계산서"),
    ("c-1004", "Where do they live?"),
]


def scope(customer: str) -> dict[str, str]:
    return {"customer": customer, "agent": AGENT}


def fill(admin: Actor) -> None:
    space, _event = create_space(admin, SLUG, "Support (demo)")
    staff, agent = Grant(space, admin), Grant(space, agent_actor(AGENT), shared_writes=False)
    allow(staff, agent_actor(AGENT))
    write(staff, [FactInput(content=policy, kind=Kind.PROCEDURE, importance=0.7) for policy in POLICIES])
    for customer, days, kind, importance, content in sorted(MEMORIES, key=lambda memory: -memory[1]):
        observed = timezone.now() - timedelta(days=days)
        write(
            agent,
            [
                FactInput(
                    content=content,
                    scope=scope(customer),
                    kind=kind,
                    importance=importance,
                    observed_at=observed,
                )
            ],
        )
    write(
        agent,
        [
            FactInput(
                content="Holds a 10% apology coupon",
                scope=scope("c-1002"),
                ttl_seconds=30 * 86_400,
                metadata={"code": "SORRY10"},
            )
        ],
    )
    facts = Fact.objects.filter(space=space)
    pruning.exclude(staff, facts.get(content__contains="weather"))
    replace(
        staff,
        facts.get(content__contains="우유 24팩"),
        Replacement(content="매주 화요일에 우유 36팩을 정기배송으로 받음"),
    )
    for customer, query in QUESTIONS:
        recall(agent, Question(query=query, scope=scope(customer), limit=3))


def attach(admin: Actor, handbook: str) -> None:
    spaces = [Attached(space=SLUG, auto_remember=True), Attached(space=handbook)]
    create_agent(admin, AGENT, AgentSettings(time_zone="Asia/Seoul", spaces=spaces))

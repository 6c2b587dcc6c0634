"""What the support agent of Dalbit Market, an invented grocer, remembers."""

from facts.actions import pruning
from facts.actions.replacing import replace
from facts.actions.writing import write
from facts.inputs import FactInput, Question, Replacement
from facts.models import Fact, Kind
from memory_admin.demo.timeline import Timeline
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
ZONE = "Asia/Seoul"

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
    ("c-1005", 110, Kind.FACT, 0.4, "추석 선물 세트를 문의함"),
    ("c-1006", 104, Kind.FACT, 0.4, "Was staying with her parents during a renovation"),
    ("c-1002", 97, Kind.FACT, 0.3, "Tried the summer fruit box"),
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


def create(admin: Actor) -> tuple[Grant, Grant]:
    """The space, as staff and as the agent reach it."""
    space, _event = create_space(admin, SLUG, "Support (demo)")
    staff, agent = Grant(space, admin), Grant(space, agent_actor(AGENT), shared_writes=False)
    allow(staff, agent_actor(AGENT))
    write(staff, [FactInput(content=policy, kind=Kind.PROCEDURE, importance=0.7) for policy in POLICIES])
    return staff, agent


def plan(timeline: Timeline, staff: Grant, agent: Grant) -> None:
    for customer, days, kind, importance, content in MEMORIES:
        memory = FactInput(content=content, scope=scope(customer), kind=kind, importance=importance)
        timeline.at(timeline.ago(days), write, agent, [memory])
    coupon = FactInput(
        content="Holds a 10% apology coupon",
        scope=scope("c-1002"),
        ttl_seconds=30 * 86_400,
        metadata={"code": "SORRY10"},
    )
    timeline.at(timeline.ago(5), write, agent, [coupon])
    timeline.at(timeline.ago(3), tidy, staff)
    for customer, query in QUESTIONS:
        timeline.at(timeline.ago(0.01), recall, agent, Question(query=query, scope=scope(customer), limit=3))


def tidy(staff: Grant) -> None:
    facts = Fact.objects.filter(space=staff.space)
    pruning.exclude(staff, facts.get(content__contains="weather"))
    more = Replacement(content="매주 화요일에 우유 36팩을 정기배송으로 받음")
    replace(staff, facts.get(content__contains="우유 24팩"), more)


def attach(admin: Actor, handbook: str) -> None:
    spaces = [Attached(space=SLUG, auto_remember=True), Attached(space=handbook)]
    create_agent(admin, AGENT, AgentSettings(time_zone=ZONE, spaces=spaces))

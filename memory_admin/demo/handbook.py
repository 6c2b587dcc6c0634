"""Dalbit Market's invented support handbook."""

from facts.actions.replacing import replace
from facts.actions.writing import write
from facts.inputs import FactInput, Replacement
from memory_admin.demo.timeline import Timeline
from spaces.access import Grant
from spaces.actions.spaces import create_space
from spaces.models import Actor, Space

SLUG = "demo-handbook"
LATE = """When a delivery is late:

1. Apologise, and give the driver's **current estimate**.
2. Offer a coupon if it is more than {hours} hours late.
3. Refund chilled goods without asking for a photo.
"""
NOTES = {
    "Late deliveries": LATE.format(hours="three"),
    "알레르기 문의 응대": """성분은 **포장지 표기**를 기준으로 안내한다. 추측해서 답하지 않는다.

| 상황 | 조치 |
|---|---|
| 성분 표기가 없음 | 상품팀에 확인한 뒤 다시 연락 |
| 이미 섭취함 | 진료를 권하고 즉시 팀장에게 보고 |
""",
}


def plan(timeline: Timeline, admin: Actor) -> Space:
    grant = Grant(create_space(admin, SLUG, "Handbook (demo)", Space.Form.WIKI)[0], admin)
    written, _event = write(grant, [FactInput(summary=title, content=text) for title, text in NOTES.items()])
    sooner = Replacement(summary="Late deliveries", content=LATE.format(hours="two"))
    timeline.at(timeline.ago(4), replace, grant, written[0].fact, sooner)
    return grant.space

"""What a column's name means, in English and Korean. A name that could be the customer's is never guessed."""

import re
import unicodedata
from collections.abc import Mapping, Set
from difflib import get_close_matches
from functools import lru_cache

SKIP, METADATA, CUSTOMER, SHARED = "skip", "metadata", "scope.customer", "shared"
REPLACED_BY = "replaced_by"

Plan = dict[str, str | None]

NAMES = {
    "content": "text memory fact note notes memo body 내용 메모 기억 본문 사실",
    "summary": "title 요약 제목",
    CUSTOMER: "customer customerid customerno customernumber customercode client clientid user userid "
    "고객 고객id 고객아이디 고객번호 고객코드 회원 회원id 회원번호 사용자 사용자id",
    "scope.agent": "agent agentid 에이전트",
    "scope": "범위 스코프",
    SHARED: "공유",
    "kind": "type 종류 유형",
    "importance": "중요도",
    "observed_at": "date observed created createdat timestamp 날짜 일자 일시 작성일 등록일 생성일",
    "expires_at": "expires expiry expirationdate expirydate 만료 만료일",
    "ttl_seconds": "ttl",
    "key": "키",
    "run": "runid",
    "quote": "인용",
    "state": "",
    REPLACED_BY: "supersededby",
    "entity": "엔티티 개체",
    "relationship": "relation predicate 관계",
}
# Understood only beside a certain column: elsewhere `name` or `id` may well be the customer.
OF_TRIPLES = {"subject": "source from 주어 주체", "object": "target to 목적어 대상"}
OF_ENTITIES = {"name": "이름", "aliases": "alias 별칭", "attributes": "속성"}
OF_BRIEFINGS = {"sensitive": "", "matter": "", "due_on": "", "ends_on": ""}
OF_EXPORTS = {SKIP: "id timeswritten timesreused"} | OF_BRIEFINGS
OF_MEM0 = {
    SKIP: "id hash score updatedat",
    METADATA: "role categories immutable structuredattributes attributedto synthesized actorid owner organization",
    "scope.app": "appid",
    "run": "sessionid",
    "state": "lifecyclestate",
}
ALWAYS = NAMES | {METADATA: "메타데이터 tags 태그"}
# Never a target, but a reason to ask. Two tenants may each have a customer of the same id.
TENANTS = "scope tenant org organization organisation workspace 테넌트 조직"
PEOPLE = "customer cust client user member patient account owner caller subscriber 고객 회원 사용자 환자 거래처 소유자"
WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[가-힣]+")

TARGETS = (*NAMES, *OF_TRIPLES, *OF_ENTITIES, *OF_BRIEFINGS, METADATA, SKIP)
KEYED = re.compile(r"(scope|metadata|attributes)\s*[.:]\s*(.+)", re.IGNORECASE)


def fold(name: str) -> str:
    return re.sub(r"[\s_\-*\u200b\ufeff]", "", unicodedata.normalize("NFKC", name).casefold())


def is_target(target: str) -> bool:
    return target in TARGETS or re.fullmatch(r"(scope|metadata|attributes)\.\S.*", target) is not None


def may_name_owner(name: str, is_customer_known: bool) -> bool:
    """Of a column that has no target. Beside a known customer, `Customer name` only describes them."""
    if (_keyed(name) or _index(NAMES).get(fold(name), "")).startswith("scope"):
        return True
    owners = (TENANTS if is_customer_known else f"{TENANTS} {PEOPLE}").split()
    words = [re.sub("(id|no|name)$", "", word.lower()) for word in WORD.findall(name)]
    is_close = any(get_close_matches(word, owners, cutoff=0.85) for word in words)
    return is_close or any(owner in name for owner in owners if not owner.isascii())


class Columns:
    """The user's choices, and our guesses for the rest."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.chosen = {fold(name): target for name, target in chosen.items()}
        self.plan = lru_cache(maxsize=256)(self._plan)

    def _plan(self, names: tuple[str, ...]) -> Plan:
        """Each name's target, or None where the user must say. Only one column is guessed for a field."""
        folded = {fold(name) for name in names}
        vocabulary = _vocabulary(folded, set(self.chosen.values()))
        taken = {target for name, target in self.chosen.items() if name in folded}
        plan: Plan = dict.fromkeys(names)
        for name in sorted(names, key=lambda name: fold(name) not in map(fold, TARGETS)):
            guess = _keyed(name) or vocabulary.get(fold(name))
            is_free = guess in (SKIP, METADATA, "run") or guess not in taken
            plan[name] = self.chosen.get(fold(name)) or (guess if is_free else None)
            taken.add(plan[name] or "")
        return plan

    def names_owner(self, name: str) -> bool:
        return (self.plan((name,))[name] or "").startswith("scope")


def _keyed(name: str) -> str | None:
    if not (match := KEYED.fullmatch(name.strip())):
        return None
    group, key = match.groups()
    # A key keeps its case, unless the whole header was capitalised or we know the key.
    is_exact = group.islower() and key.lower() not in ("customer", "agent")
    return f"{group.lower()}.{key if is_exact else key.lower()}"


def _index(table: Mapping[str, str]) -> dict[str, str]:
    own = {fold(target): target for target in table if target != SKIP}
    return own | {name: target for target, names in table.items() for name in names.split()}


def _vocabulary(names: Set[str], chosen: Set[str]) -> dict[str, str]:
    vocabulary = _index(ALWAYS)
    present = {vocabulary.get(name) for name in names} | chosen
    has_owner = bool(names & {"userid", "agentid", "runid", "sessionid", "appid"})
    is_memory = "memory" in names and bool(names & {"hash", "replacedby", "structuredattributes"})
    for table, applies in (
        (OF_TRIPLES, "relationship" in present),
        (OF_ENTITIES, "entity" in present),
        (OF_EXPORTS, "timeswritten" in names),
        (OF_MEM0, is_memory or (has_owner and bool(names & {"memory", "hash"}))),
    ):
        vocabulary |= _index(table) if applies else {}
    return vocabulary

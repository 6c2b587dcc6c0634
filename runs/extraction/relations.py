"""The few relations that the wording of a customer's statement makes certain."""

import re
from collections.abc import Iterator

from facts.meaning import english, korean
from facts.meaning.vocabulary import listed
from facts.patterns import cue
from runs.extraction.types import CUSTOMER, Relation

_NAME = r"(?-i:[A-Z][\w&-]{1,30}(?: (?!I\b)[A-Z][\w&-]{1,30}){0,3})"
_SPEAKER_KO = r"(?:^|(?<![가-힣])(?:저는|제가|저희는|전|저) )(?:지금 |현재 )?"
_HOMES = re.compile(
    r"\b(?:i|we) (?:now |still |currently )?live in (?P<en>[a-z]+(?: [a-z]+)?)"
    rf"|{_SPEAKER_KO}(?P<ko>[가-힣]{{2,3}}?)시?(?:에|에서)? (?:살아요|살고 있|삽니다|거주)",
    re.I,
)
_EMPLOYERS = re.compile(
    rf"\bi (?:now |still |currently )?work (?:at|for) (?P<en>{_NAME})"
    rf"|{_SPEAKER_KO}(?P<ko>\w{{1,15}}(?:전자|은행|병원|건설|물산|증권|화학|제약|공사|그룹))에서? (?:근무|일해|일하|일합|다녀|다니|다닙)",
    re.I,
)
_ALLERGIES = re.compile(
    r"\bi(?:['’]?m| am) (?:\w+ly |very |also )?allergic to (?P<en>\w+(?:(?:,| and|, and) \w+){0,4})"
    r"|\bi have an? (?:severe |bad |serious )?(?P<named>\w+) allergy"
    rf"|{_SPEAKER_KO}(?P<ko>[가-힣]{{1,8}}) (?:알레르기|알러지)(?:가|도)? (?:있|심)",
    re.I,
)
_ORDERS = re.compile(
    r"(?:\border(?: number| no\.?| id)?(?: is|:)? #?|주문 ?번호[는가:]? ?)((?:[A-Z]{1,5}-?)?\d[\d-]{2,24}\d)(?![\dA-Z]| (?!(?:is|was|has|on|and|from|for|never|came|arrived)\b)[a-z])",
    re.I,
)
_ALLERGENS = listed("""
    peanut nut walnut almond cashew shellfish shrimp fish egg milk dairy soy wheat gluten sesame latex penicillin
    aspirin ibuprofen sulfa pollen dust wool nickel cat dog bee peach kiwi
    땅콩 견과류 호두 갑각류 새우 조개 생선 계란 달걀 우유 대두 밀 밀가루 메밀 복숭아 라텍스 페니실린 아스피린 꽃가루 고양이 니켈
""")
_UNSURE = cue(
    r"if, used to, (?:his|her|their|\w+'s) order, not (?:my|mine)",
    r"었었, 예전, 다면, [는던] (?:친구|동생|언니|누나|형|오빠|엄마|어머니|아버지|부모|딸|아들), 지 않",
)


def stated_in(text: str) -> tuple[Relation, ...]:
    return () if _UNSURE.search(text) else tuple(dict.fromkeys(_relations(text)))


def _relations(text: str) -> Iterator[Relation]:
    for place in _objects(_HOMES, text):
        names = (place, place.split()[0])
        if city := next(
            (name for name in names if name.replace(" ", "") in english.CITIES | korean.CITIES), None
        ):
            yield Relation(CUSTOMER, "lives_in", _entity("city", city))
    for employer in _objects(_EMPLOYERS, text):
        yield Relation(CUSTOMER, "works_at", _entity("org", employer))
    for allergens in _objects(_ALLERGIES, text):
        for word in re.findall(r"\w+", allergens):
            if (allergen := word.removesuffix("s")) in _ALLERGENS:
                yield Relation(CUSTOMER, "allergic_to", _entity("allergen", allergen))
    for number in _ORDERS.findall(text):
        yield Relation(_entity("order", number), "belongs_to", CUSTOMER)


def _objects(pattern: re.Pattern[str], text: str) -> list[str]:
    return [next(filter(None, match.groups())).lower() for match in pattern.finditer(text)]


def _entity(type_: str, name: str) -> str:
    return f"{type_}:{name.lower().replace(' ', '_')}"

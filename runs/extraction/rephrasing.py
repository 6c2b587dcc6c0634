"""An agent's question and the customer's reply, put as one statement that can be read alone."""

import re

from runs.extraction.text import is_korean

_Rules = tuple[tuple[str, str], ...]

_SUBJECT = r"(it|this|that|.+?(?= (?:still|the|your|an?) ))"
_AUXILIARIES = ("did", "can", "will", "would", "could", "were")
_CONFIRMED: _Rules = (
    (r"(?:would you like|(?:do )?you (?:still )?want|you'd like|want) (?:me|us) to (.+)", r"Wants us to \1"),
    (r"(?:would you like|(?:do )?you (?:still )?want(?:ed)?|you'd like) (.+)", r"Wants \1"),
    (r"(?:(?:would|do) )?you (?:still )?prefer (.+)", r"Prefers \1"),
    (r"(?:you'd|would you) rather (.+)", r"Would rather \1"),
    (r"(?:shall|should|can|may) (?:i|we) (.+)", r"Agreed that we \1"),
    (r"is it (?:ok|okay|alright|all right) (?:if|that) (?:i|we) (.+)", r"Agreed that we \1"),
    (
        r"(?:does|would|will|is) (.+) (?:work|suit you|(?:be )?(?:ok|okay|alright|good))(?: for you)?",
        r"Agreed to \1",
    ),
    (r"(?:are you|you're|you are) (.+)", r"Is \1"),
    (r"do you have (.+)", r"Has \1"),
    (r"have you (.+)", r"Has \1"),
    (r"do you (.+)", r"Confirmed that they \1"),
    *((rf"{verb} you (.+)", rf"Confirmed that they {verb} \1") for verb in _AUXILIARIES),
    (r"(?:i|we) can (.+)", r"Agreed that we \1"),
    (r"(?:the|an?|our) (\w+) can (.+)", r"Agreed that our \1 will \2"),
    (r"you'll (need .+)", r"Will \1"),
    (rf"is {_SUBJECT} (.+)", r"Confirmed that \1 is \2"),
    (rf"are {_SUBJECT} (.+)", r"Confirmed that \1 are \2"),
    (r"(?:that|it)(?:'s| is) (.+)", r"Confirmed \1"),
    (r"(.+?) ?(?:드릴까요|드리면 될까요|드려도 될까요|드리겠습니다|드릴게요)", r"\1 주기로 함"),
    (r"(.+?) ?(?:맞으시죠|맞으세요|맞으신가요|맞으실까요|맞으십니까|맞나요|맞죠|맞을까요)", r"\1 맞음"),
    (
        r"(.+?) ?(?:괜찮으세요|괜찮으실까요|괜찮으신가요|괜찮을까요|어떠세요|어떠신가요|어떠실까요)",
        r"\1 괜찮다고 함",
    ),
    (r"(.+?)(?:하시겠어요|하시겠습니까|하실래요|할까요)", r"\1하기로 함"),
    (r"(.+?)(?:시나요|신가요|시죠|세요|십니까)", r"\1심"),
    (r"(.+?)셨(?:나요|어요|을까요|죠|습니까)", r"\1셨음"),
)
_TOPIC: _Rules = (
    (r"(?:what|which|when|where|who)(?:'s| is| are| was) (?:your |the )?(.+)", r"\1"),
    (r"(?:what|which) (.+?) (?:do|would|did|are|is|should) (?:you|it|i|we)\b.*", r"\1"),
    (r"(.+?)[은는이가]? (?:어떻게 되|언제|어디|몇|무엇)\S*(?: \S+)?", r"\1"),
)
_STEP: _Rules = (
    (r"(?:(?:can|could|would) you |please |let's )+(.+)", r"\1"),
    (r"(.+?) ?[보주](?:시겠어요|실래요|시겠습니까|세요)", r"\1 보기"),
)


def _rewritten(text: str, rules: _Rules) -> str | None:
    matches = ((re.fullmatch(pattern, text, re.I), template) for pattern, template in rules)
    return next((match.expand(template) for match, template in matches if match), None)


def _third_person(text: str) -> str:
    for pattern, replacement in (
        (r"\byour\b", "their"),
        (r"\byou(?=['’]| (?:are|have|were|will|can|live|need|want)\b)|^you\b", "they"),
        (r"\byou\b", "them"),
    ):
        text = re.sub(pattern, replacement, text, flags=re.I)
    return text


def confirmed(question: str) -> str:
    if is_korean(question):
        return _rewritten(question, _CONFIRMED) or f"“{question}”에 그렇다고 답함"
    statement = _rewritten(question, _CONFIRMED)
    return _third_person(statement) if statement else f"Said yes to “{question}”"


def answered(question: str, reply: str) -> str:
    if topic := _rewritten(question, _TOPIC):
        return f"{_third_person(topic)}: {reply}"
    return f"“{question}”에 대한 답: {reply}" if is_korean(question) else f"Answer to “{question}”: {reply}"


def as_step(instruction: str) -> str:
    return _rewritten(instruction, _STEP) or instruction


def worked(steps: str) -> str:
    return f"해결된 방법: {steps}" if is_korean(steps) else f"What worked: {steps}"


def without_cited_question(content: str) -> str:
    """A statement that cites the question that it answers is not itself a question."""
    return re.sub(r"^(?:Said yes to |Answer to )?“[^“”]*”(?=$|:|에 )", "", content)

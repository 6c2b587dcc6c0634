"""Reads an attribute's value from one sentence of a customer's. In doubt, it reads none."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from facts import dates
from facts.embedding.embedders import built_in
from runs.extraction import coercion
from runs.extraction.types import Attribute
from spaces.masking import PLACEHOLDER

Reading = str | float | bool | None


def _words(english: str, korean: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{english})\b|{korean}", re.IGNORECASE)


QUESTION = _words(
    r"^(?:(?:so|and|but|um|uh),? )?(?:what|which|when|how|why|where|who|am|is|are|was|do|does|did|can|could|should|will)"
    r"|am i|is (?:it|my|that)|do i|(?:can|could) (?:i|you)|whether|wonder\w*|right$",
    r"[?？]|(?:나요|가요|까요|니까|는지|인지|죠|맞지)\W*$|어떻게|언제|어디|얼마|몇 |뭐|무엇|궁금|[는인]지 ",
)
UNREAL = _words(
    r"want\w*|wish|hope|would|\w+['’](?:d|ll)|will|going to|plan(?:ning)? to|if|unless|maybe|perhaps|probably|might|should|think"
    r"|guess|believe|suppose\w*|sure|used to|was|were|had|until|please|make me|upgrade|set|mark|pretend|almost|about|around|or|said|says|told",
    r"싶|좋겠|[되이라다하]면|려[고면]|주세요|줘|주시|아마|같[아은습]|글쎄|모르|예전|전에|[였었]|예정|거예요|겁니다|쯤|정도|거나|[라다]고|던데",
)
NEGATION = _words(
    r"not|never|no longer|\w+n['’]t|dont|neither",
    r"아니|아닙|아닌|아냐|않|없|(?<![가-힣])(?:안|못) |안[해하했]",
)
RELATIVE = _words(
    r"(?:my|our|your) (?:wife|husband|partner|spouse|mother|mom|mum|father|dad|parent|son|daughter|kid|child"
    r"|brother|sister|friend|colleague|boss|neighbou?r|grand\w+)s?",
    r"(?:남편|아내|와이프|집사람|배우자|엄마|어머니|어머님|아빠|아버지|아버님|부모님|아들|아드님|딸|따님|동생|언니|누나|오빠|친구|동료"
    r"|할머니|할아버지|(?<![가-힣])(?:형|아이|애))분?(?:[은는이가의도]|께서는?)?(?![가-힣])",
)
OTHER = re.compile(rf"\b(?:he|she|they|his|her|their)\b|{RELATIVE.pattern}", re.IGNORECASE)
ASIDE = _words(r"like|want|interested|upgrade|switch|change|know|his|her|their", "원하|변경|바꾸|드릴까")
FILLER = r"(?:(?:yes|yeah|well|oh|um|uh|so|and|actually|hi|hello|네|예|아|어|음|그)[,. ]+){0,3}"
COPULA = r"(?:입니다|이에요|예요|이예요|에요|이요|이고요?|인데요?|이거든요|요)"
YES = re.compile(
    r"(?:yes|yeah|yep|correct|that['’]s right)(?:,? (?:i (?:am|do|have)|it is|please|correct|that['’]s right))?|(?:[네예][, ]*){1,2}(?:맞아요|맞습니다|그렇습니다|동의합니다|동의해요|있어요|있습니다)?|맞아요|맞습니다",
    re.IGNORECASE,
)
NO = re.compile(
    r"(?:no|nope)(?:,? (?:i['’]m not|i am not|i don['’]t|i do not|thanks|thank you))?|아니[요오]|아뇨|아닙니다",
    re.IGNORECASE,
)
NOT_A_VALUE = _words(
    r"yes|no|ok(?:ay)?|thanks?|sorry|hello|hi|wait|hold|moment|sec(?:ond)?|let|i|my|it|that|wrong|incorrect|missing|different|same|changed|expired|private|um|uh|hmm|none|nothing|your|very|too|so|far|near|on|in|at|from|for|with|being",
    r"^(?:네|예|음|어|왜)$|잠[시깐]|감사|죄송|여보세|안녕|잘못|틀[려렸린]|비밀|그대로|문제|[어아해게네세데래]$|니다$",
)
LEAD = re.compile(
    rf"{FILLER}(?:it['’]?s |it is |i['’]?m (?:an? |on )?|i am (?:an? |on )?|i have |저는 |전 )?",
    re.IGNORECASE,
)
TAIL = re.compile(rf" ?{COPULA}$")
COUNTED = re.compile(
    rf"({coercion.NUMBER.pattern})(?: ?(?:명|개|살|세|마리|대|년|원|인|mm|cm|kg|people|years?(?: old)?))?"
)
SMALL = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten",
        "한 두 세 네 다섯 여섯 일곱 여덟 아홉 열",
    )
    for number, word in enumerate(words.split(), 1)
}
SPELLED = re.compile(rf"^(?:{'|'.join(SMALL)})(?=$| ?(?:명|개|마리|대|people))", re.IGNORECASE)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
HOME_ADDRESS = {"address", "home address", "주소", "집 주소"}
TEXT_WORDS = 5
SAME_QUESTION, SAME_WORD, CLEAR_LEAD = 0.86, 0.8, 0.03  # Cosines.


def names(attribute: Attribute) -> str:
    """A pattern for what a speaker calls the attribute."""
    phrases = {
        re.sub(r" ?(?:여부|유무)$|^(?:is|has) |\?$", "", phrase.replace("_", " ").lower())
        for phrase in (attribute.label, attribute.name)
    }
    if attribute.type == "choice":
        # "Membership tier" is "my tier" in speech. The closed list of choices makes that safe.
        phrases |= {word for phrase in phrases for word in phrase.split() if len(word) > 1}
    return _any_of(phrases)


def numbers(text: str) -> set[float]:
    spelled = (SMALL[word] for word in re.findall(r"\w+", text.lower()) if word in SMALL)
    return {*spelled, *(float(number.replace(",", "")) for number in coercion.NUMBER.findall(text))}


def is_plain(sentence: str) -> bool:
    return not any(pattern.search(sentence) for pattern in (QUESTION, UNREAL, NEGATION, OTHER))


def asks_for(attribute: Attribute, question: str) -> bool:
    """Naming it is not enough: "How is the weather in your city?" does not ask for the city."""
    name, choice = names(attribute), _any_of(attribute.choices)
    if any(pattern.search(question) for pattern in (ASIDE, NEGATION, RELATIVE)):
        return False
    forms = (
        rf"(?:^|\b(?:and|is|['’]s|me|have|get|ask|confirm) )your (?:current )?{name}(?:\W*$|,? please| {choice})",
        rf"\b(?:which|what|how many) {name} (?:are|do|is)\b",
        rf"\b(?:are you|do you have) (?:an? )?(?:{name}|{choice} (?:{name}|member))\W*$",
        rf"{name}[은는이가을를]? ?(?:어떻게|어디|뭐|무엇|언제|몇|(?:좀 )?(?:말씀|알려)|{choice}|이?(?:신가|세요|십니)|맞으|있으|하[시십세]|(?<=[가-힣])요?\?)",
    )
    if any(re.search(form, question, re.IGNORECASE) for form in forms):
        return True
    # "Membership level" for "Tier", or a question in the other language. A closed list of answers makes it safer.
    bar = {"choice": SAME_QUESTION - 0.1, "boolean": 1}.get(attribute.type, SAME_QUESTION)
    label = attribute.label.lower()  # With a capital, the model takes it for a name.
    usual = [f"What is your {label}?", f"{label} 어떻게 되세요?"]
    vectors = built_in().embed([question, *usual])
    return bool((vectors[1:] @ vectors[0]).max() >= bar)


def bears_out(attribute: Attribute, value: object, quote: str, now: datetime) -> bool:
    """Only a language model can tell that a sentence means yes or no."""
    match attribute.type:
        case "boolean":
            return True
        case "number":
            return value in numbers(quote)
        case "date":
            return str(value)[:4] in dates.resolve(quote, now)
    words = (TAIL.sub("", word) for word in re.findall(r"\w+", quote)[:40] if attribute.choices)
    return str(value).casefold() in quote.casefold() or any(
        nearest_choice(attribute, word) == value for word in words
    )


def nearest_choice(attribute: Attribute, words: str) -> str:
    """A choice in another script, such as 골드 for Gold. Otherwise the words as they are."""
    foreign = [choice for choice in attribute.choices if choice.isascii() != words.isascii()]
    if not foreign or len(words.split()) > 2:
        return words
    vectors = built_in().embed([words, *foreign])
    *others, (cosine, best) = sorted(zip(vectors[1:] @ vectors[0], foreign, strict=True))
    is_clear = cosine >= SAME_WORD and all(cosine - other > CLEAR_LEAD for other, _choice in others)
    return best if is_clear else words


def statement(attribute: Attribute, sentence: str, now: datetime) -> Reading:
    """From "My tier is gold", "I'm a gold member" or "제 등급은 골드예요"."""
    name = names(attribute)
    patterns = [
        rf"\b(?:my|our|the(?= new)) (?:current |new )?{name} is (?:now )?(?P<value>.+?)(?: now)?$",
        rf"(?:^{FILLER}|(?<![가-힣])(?:제|내|저는|저희|저) )(?:현재 |지금 |이제 )?(?:새 |새로운 |바뀐 )?{name}[은는이가]? (?:이제 )?(?P<value>.+?{COPULA})(?= |$)",
    ]
    if attribute.type == "choice":
        choice = f"(?P<value>{_any_of(attribute.choices)})"
        patterns += [
            rf"\b(?:i['’]?m|i am|i have) (?:now |currently )?(?:on |in )?(?:an? |the )?{choice} (?:{name}|member|customer)\b",
            rf"(?:^{FILLER}|(?<![가-힣])(?:제가|저는|저|전) )(?:현재 |지금 )?{choice} ?(?:{name}|회원|고객) ?{COPULA}",
        ]
    if attribute.type == "number":
        patterns.append(rf"\b(?:i|we) have (?P<value>\S+) {name}$")
    if attribute.type == "boolean" and re.search(
        rf"\b(?:i['’]?m|i am|i have) (?:an? )?{name}$|(?:^|(?<![가-힣])(?:제가|저는|저|전) ){name}(?: ?{COPULA}|[이가]? 있[어습]|합니다|해요)",
        sentence,
        re.IGNORECASE,
    ):
        return True
    said = (re.search(pattern, sentence, re.IGNORECASE) for pattern in patterns)
    values = (_value(attribute, match["value"], now) for match in said if match)
    return next((value for value in values if value is not None), None)


def change(attribute: Attribute, sentence: str, now: datetime) -> Reading:
    """From "My address has changed to …" or "등급이 골드로 바뀌었어요". A move to a numbered street gives an address."""
    name = names(attribute)
    patterns = [
        rf"\bmy {name} (?:has )?changed to (?P<value>.+)",
        rf"\bi(?:['’]ve| have)? changed my {name} to (?P<value>.+)",
        rf"(?:^{FILLER}|(?<![가-힣])(?:제|내|저희) ){name}[은는이가을를]? (?P<value>.+?)으?로 (?P<verb>바뀌었|바꿨|변경(?:됐|되었|했))(?:어요|습니다)$",
    ]
    if attribute.type == "text" and {attribute.name.casefold(), attribute.label.casefold()} & HOME_ADDRESS:
        patterns += [
            r"\b(?:i|we)(?:['’]ve| have)? (?:just |now )?(?:moved to|live at) (?P<value>\d+\w? .+?)(?: now)?$",
            rf"^{FILLER}(?:저희|제가|저)? ?(?P<value>.+[로길] ?\d[\d-]*)으?로 (?P<verb>이사 ?[했왔])(?:어요|습니다)$",
        ]
    for match in filter(None, (re.search(pattern, sentence, re.IGNORECASE) for pattern in patterns)):
        # The past tense of a change says what holds now.
        if is_plain(sentence.replace(match.groupdict().get("verb", ""), "")):
            return _value(attribute, match["value"], now)
    return None


def answer(attribute: Attribute, question: str, sentence: str, now: datetime) -> Reading:
    """From the reply to the agent's question about this attribute."""
    if attribute.type == "boolean":
        return True if YES.fullmatch(sentence) else False if NO.fullmatch(sentence) else None
    if YES.fullmatch(sentence):
        offered = [
            choice for choice in attribute.choices if re.search(_any_of([choice]), question, re.IGNORECASE)
        ]
        return offered[0] if len(offered) == 1 and not UNREAL.search(question) else None
    return _value(attribute, LEAD.sub("", sentence, count=1), now) if is_plain(sentence) else None


def _value(attribute: Attribute, words: str, now: datetime) -> Reading:
    words = TAIL.sub("", words).strip(" ,")
    match attribute.type:
        case "choice":
            named = re.fullmatch(
                rf"(?:the )?(.+?)(?: ?(?:{names(attribute)}|member|level|tier|회원|등급))?(?: now)?",
                words,
                re.IGNORECASE,
            )
            words = named[1] if named and words.lower() not in map(str.lower, attribute.choices) else words
            words = nearest_choice(attribute, words) if words else words
        case "number":
            counted = COUNTED.fullmatch(SPELLED.sub(lambda word: str(SMALL[word[0].lower()]), words))
            words = counted[1] if counted else ""
        case "date" if not re.search(r"\d{4}", words):
            # A birthday without its year is not this year's, so only words like "tomorrow" are resolved.
            days = [] if re.search(r"\d", words) else ISO_DATE.findall(dates.resolve(words, now))
            words = days[0] if len(days) == 1 else ""
        case "text" if (
            len(words.split()) > TEXT_WORDS or NOT_A_VALUE.search(words) or PLACEHOLDER.search(words)
        ):
            return None
    with suppress(ValueError):
        return coercion.coerce(attribute, words)
    return None


def _any_of(phrases: Iterable[str]) -> str:
    spelled = (
        " ?".join(map(re.escape, phrase.split()))
        for phrase in sorted(phrases, key=len, reverse=True)
        if phrase.strip()
    )
    return rf"(?<![a-z0-9])(?:{'|'.join(spelled) or '(?!)'})(?![a-z0-9])"

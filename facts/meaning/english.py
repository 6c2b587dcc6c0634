"""English: spelling, number formats, grammar and vocabulary."""

import re
import threading
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

import Stemmer

from facts.meaning import tokens
from facts.meaning.language import Clause, Tag, Wording
from facts.meaning.vocabulary import Vocabulary, listed, paired

SCRIPT = re.compile("[A-Za-z]")
# None lies inside another, so a home in one rules out a home in the rest. A name of several words is written as one.
HOME = frozenset({"address", "resid"})
CITIES = listed("""
    seoul busan daegu incheon gwangju daejeon ulsan sejong suwon seongnam goyang yongin bucheon ansan anyang
    chuncheon wonju gangneung sokcho cheongju cheonan jeonju mokpo yeosu pohang gyeongju changwon gimhae jeju
    newyork losangeles sanfrancisco sandiego sanjose sanantonio lasvegas neworleans saltlakecity kansascity
    chicago houston phoenix philadelphia dallas austin jacksonville columbus charlotte indianapolis seattle
    denver boston nashville detroit portland memphis louisville baltimore milwaukee albuquerque tucson fresno
    sacramento atlanta omaha raleigh miami oakland minneapolis tulsa tampa orlando cleveland pittsburgh
    cincinnati honolulu anchorage buffalo madison boise reno spokane tacoma albany savannah charleston
    toronto montreal vancouver calgary ottawa edmonton winnipeg halifax
    london manchester birmingham leeds liverpool bristol sheffield newcastle nottingham leicester oxford york
    brighton glasgow edinburgh aberdeen cardiff belfast dublin cork galway
    paris lyon marseille toulouse bordeaux berlin hamburg munich cologne frankfurt stuttgart leipzig vienna
    zurich geneva basel amsterdam rotterdam utrecht brussels antwerp madrid barcelona valencia seville lisbon
    porto rome milan naples turin florence athens oslo bergen stockholm gothenburg copenhagen helsinki warsaw
    krakow prague budapest bucharest kyiv moscow istanbul ankara
    tokyo osaka kyoto nagoya fukuoka sapporo beijing shanghai shenzhen hongkong taipei singapore bangkok hanoi
    manila jakarta delhi mumbai bangalore chennai karachi dhaka dubai doha riyadh cairo lagos nairobi accra
    capetown johannesburg sydney melbourne brisbane perth adelaide auckland wellington
    mexicocity bogota lima santiago buenosaires
""")
NEGATIVE_PREFIXES: tuple[str, ...] = ("un", "non")

# Spelling and numbers

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_NUMBERS = {word: n for n, word in enumerate(f"zero|{_ONES}|{_TEENS}".split("|"))}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)}
_RANKS = {word: n for n, word in enumerate(_ORDINALS.split("|"), 1)} | {"fifteenth": 15, "twentieth": 20}
_SCALES = {"k": 1000, "hundred": 100, "thousand": 1000, "million": 1_000_000}
_ASIDE = "actually|honestly|basically|anyway|you know|i mean|by the way"
_FILLER = f"well|so|oh|ok|okay|yeah|yes|hi|hello|and|{_ASIDE}"
_SPELLINGS = paired("""
    won't:will_not can't:can_not cannot:can_not dont:do_not doesnt:does_not didnt:did_not isnt:is_not cant:can_not
    im:i_am ive:i_have it's:it_is he's:he_is she's:she_is that's:that_is there's:there_is name's:name_is
    i'd:i_would we'd:we_would wanna:want_to gonna:going_to grey:gray cheque:check tyre:tire licence:license
    programme:program catalogue:catalog mum:mom ok:okay till:until appt:appointment acct:account apt:apartment
    ave:avenue rd:road blvd:boulevard dr:doctor info:information &:and jan:january feb:february apr:april
    aug:august sep:september sept:september oct:october nov:november dec:december mon:monday tue:tuesday
    thu:thursday fri:friday twice:2_times noon:12_pm
""")
_SPELLINGS |= {word: str(n) for word, n in _NUMBERS.items()} | {word: f"{n} th" for word, n in _RANKS.items()}
_CLITICS = paired("n't:not 've:have 'll:will 're:are 'm:am 's:'s")
_UNITS = paired("""
    dollar:$ dollars:$ usd:$ bucks:$ euro:€ euros:€ eur:€ gbp:£ percent:% kilograms:kg kilos:kg milligrams:mg
    grams:g kilometers:km centimeters:cm lbs:lb min:minutes mins:minutes hr:hour hrs:hours gigabytes:gb
    yrs:years second:seconds st:th nd:th rd:th am:a.m pm:p.m
""")


def _scaled(match: re.Match[str]) -> str:
    number = Decimal(_NUMBERS.get(match[1], match[1]))
    return f"{(number * _SCALES[match[2].lower()]).normalize():f}"


_standardise = tokens.rewriter(
    (r"(?<!\d )\b(?:[Uu]m+|[Uu]h+|[Ee]rm|[Hh]mm+)\b(?![-@.]\w),?", " "),
    (rf"(?i)^\W{{0,3}}(?:(?:{_FILLER})\b[, ]+){{1,4}}(?=(?:i|im|my|we|our|the|it|there|please)\b)", ""),
    (rf"(?i)(?:^|,) ?(?:{_FILLER}|like),(?= \w)|, (?:{_ASIDE}|thanks|thank you)\W{{0,3}}$", " "),
    (r"(?i)(?<=\w) by the way\W{0,3}$|(?<=\bI )actually |(?<=\bI'm )actually ", ""),
    (rf"(?ai)\b({_TENS})[- ]({_ONES})\b", lambda m: str(_NUMBERS[m[1].lower()] + _NUMBERS[m[2].lower()])),
    (rf"\b({_TENS})-({_ORDINALS})\b", lambda m: f"{_NUMBERS[m[1]] + _RANKS[m[2]]}th"),
    # Only after a currency sign, because 4K and 401k are not amounts.
    (r"(?<=[$€£])(\d{1,4}(?:\.\d{1,3})?) ?([kK]|thousand|million)\b", _scaled),
    (rf"\b({_ONES}|{_TEENS}|{_TENS}) (hundred|thousand|million)\b", _scaled),
    (
        r"\b(at|after|before) (1[3-9]|2[0-3])(:[0-5]\d)(?![\d:])",
        lambda m: f"{m[1]} {int(m[2]) - 12}{m[3]} pm",
    ),
    (r"(?i)(?<=\d)(?::00)? ?([ap])\.?m\b", r" \1m"),
    (tokens.ISO_DATE, lambda m: f"{_MONTH.split('|')[int(m[2]) - 1]} {m[3]}, {m[1]}"),
    (rf"(?i)(?:the )?(?<![\w.,:/-])(\d\d?)(?:st|nd|rd|th)?(?: of)? ({_MONTH})\b(?! \d\d?\b)", r"\2 \1"),
    (r"\b(Dr|Mr|Mrs|Ms|St|Apt|Ave)\.", r"\1"),
    (r"(?<=[a-z] )St\b(?! [A-Z])", "Street"),
    (r"(?i)\b(s?he|it)'s(?= been| got| (?:sold|lost|bought|taken) (?:an?|the|my|his|her)\b)", r"\1 has"),
    (r"(?i)(\bhas|\bhave|'ve) got(?= (?:an?|the|no|some|\d+|two|three)\b)", r"\1"),
    (r"(?:(?<=[\d$€£])/|\bper )(?=(?:hour|day|night|week|month|year)\b)", " a "),
)
_americanise = tokens.rewriter(
    (r"(?<=\w{3})our(?=(?:s|ed|ite|ites|hood|ing)?$)", "or"),
    (r"(?<=\w{3}[^aeiou])is(?=(?:e|es|ed|ing|ation)$)", "iz"),
    (r"(?<=\w{3}e)ll(?=(?:ed|ing|er|ers)$)", "l"),
    (r"(?<=\w{2}t)re(?=s?$)", "er"),
)


def _words(text: str) -> list[tuple[str, bool]]:
    """Each word in its standard spelling, and whether it is capitalised as a name."""
    words: list[tuple[str, bool]] = []
    for token in tokens.tokenise(_standardise(text)):
        word, previous = tokens.plain(token), words[-1][0] if words else "."
        name = token[0].isupper() and previous not in ".!?" and token.split("'")[0] != "I"
        if tokens.is_number(previous):
            word = _UNITS.get(word, word)
        words += [(part, name) for part in _spelled_out(word, name).split()]
        if len(words) > 2 and words[-1][0] == "th" and words[-3][0].title() in _MONTH.split("|"):
            words.pop()
    return words


def _spelled_out(word: str, name: bool) -> str:
    if "'" in word and word not in _SPELLINGS:
        for clitic, full in _CLITICS.items():
            if word.endswith(clitic):
                return f"{_spelled_out(word.removesuffix(clitic), name)} {full}"
    word = word if name or len(word) < 5 else _americanise(word)
    return _SPELLINGS.get(word, word)


# Wording

_AGREEMENT = paired("am:be is:be are:be were:was has:have does:do")
_DETERMINERS = paired("a:α an:α the:θ my:μ")  # Each becomes one optional letter.
_AUXILIARIES = listed("be was have had do did can will would")
_STATIVE = listed("prefer want need like love hate live work own use speak")
_ADVERBS = listed("never always only usually often sometimes also still just really currently now")
# Spacing changes the meaning of these: "now here", "re-sign", "not able".
_UNJOINABLE = listed("""
    not no nowhere resign resigns resigned recover recovers recovered resent resort recreate reform release
    released reserve reserved relay maybe sometime sometimes already altogether overall
""")
_PAST = paired("""
    was:be were:be had:have did:do went:go took:take gave:give got:get made:make paid:pay bought:buy sold:sell
    sent:send left:leave lost:lose found:find said:say told:tell came:come flew:fly drove:drive ate:eat saw:see
    met:meet spoke:speak wrote:write broke:break chose:choose kept:keep spent:spend ran:run forgot:forget grew:grow
""")


def wordings(text: str) -> list[Wording]:
    kept: list[str] = []
    for (word, name), (following, _) in pairwise([*_words(text), ("", False)]):
        previous = kept[-1] if kept else ""
        if word == "," and previous in ("<no>", "<not>"):
            kept.append(word)
        elif word == ":" and following:
            kept.append("be")
        elif _is_optional_determiner(word, name, following):
            kept.append(_DETERMINERS[word])
        elif word not in tokens.PUNCTUATION and (word not in ("please", "pls") or previous == "to"):
            kept.append(f"<{word}>" if word in _UNJOINABLE else _AGREEMENT.get(word, word))
    markers = set() if set(text) & {*_DETERMINERS.values()} else {*_DETERMINERS.values()}
    return [Wording.of((word, word if word in markers else "") for word in note) for note in _as_notes(kept)]


def _is_optional_determiner(word: str, name: bool, following: str) -> bool:
    """Not the letter in "plan A", nor the article in "a few"."""
    if word not in _DETERMINERS or not following[:1].isalnum() or (name and word == "a"):
        return False
    return following not in ("few", "little", "is", "are", "was")


def _as_notes(words: list[str]) -> list[list[str]]:
    """The ways to write it without the speaker: "I run a shop" is "Run a shop" or "Runs a shop"."""
    start = int(words[:1] == [_DETERMINERS["the"]])
    subject, verb, *_ = *words[start : start + 2], "", ""
    if subject in ("customer", "user") and (verb in _AUXILIARIES or verb.removesuffix("s") in _STATIVE):
        words = words[start + 1 :]
    spoken = len(words) > 1 and (words[0] == "i" or words[0] in _STATIVE)
    words = words[1:] if spoken and words[0] == "i" else words
    if len(words) > 1 and words[0] == "be" and not _is_past(words[1]):
        return [words, words[1:]]
    if not spoken:
        return [words]
    at = int(len(words) > 1 and words[0] in _ADVERBS)
    return [words, [*words[:at], _third_person(words[at]), *words[at + 1 :]]]


def _third_person(verb: str) -> str:
    if verb.endswith(("s", "x", "ch", "sh", "o")):
        return f"{verb}es"
    return re.sub("(?<![aeiou])y$", "ie", verb) + "s"


def _is_past(word: str) -> bool:
    return word in _PAST or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


# Content

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()  # A Snowball stemmer keeps state between calls.


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    with _stemmer_lock:
        return _stemmer.stemWord(word)


_VOCABULARY = Vocabulary(
    """
    like love enjoy | dislike hate; allow permit | block forbid prohibit ban; keep renew | cancel;
    accept approve agree consent | reject decline deny refuse disagree; enable active on | disable inactive off;
    subscribe optin | unsubscribe optout; happy satisfied | unhappy dissatisfied; married | single divorced;
    valid | invalid; eligible | ineligible; include | exclude; public | private; easy | hard difficult;
    remember | forget forgotten; open | close; connect | disconnect; require need | optional; fast | slow;
    trust | distrust; correct right | incorrect wrong; complete | incomplete; work | broken; present | absent;
    sufficient | insufficient; possible | impossible; automatic | manual; quiet | noisy; good | bad;
    get receive; allergy allergic; mother mom; father dad; child children kid
    """,
    {
        Tag.TIME: _MONTH.lower().replace("|may|", " ").replace("|", " ")
        + """ monday tuesday wednesday thursday friday saturday sunday morning afternoon evening night weekday
            weekend summer winter daily weekly monthly quarterly annually yearly""",
        Tag.PERSON: """son daughter child mother father parent wife husband partner brother sister grandmother
            grandfather aunt uncle cousin niece nephew friend boyfriend girlfriend colleague boss neighbor landlord""",
        Tag.CONDITION: "if unless when whenever while during except",
        Tag.HEDGE: "maybe perhaps probably might may could sometimes often rarely occasionally some most few many",
        Tag.OTHER_TIME: "formerly previously former previous ago",
        Tag.CHANGE: "now currently nowadays anymore instead change switch update upgrade downgrade",
        Tag.NEW: "new",
        Tag.ADDITION: "also too another additional second part side",
        Tag.ATTRIBUTE: """phone mobile email address surname name username postcode zip zone timezone birthday age
            height weight salary rent deductible budget tier deadline default primary preferred next""",
        Tag.CHOICE: """prefer favorite main only pay drive bank commute plan level occupation job balance limit size
            manager contact number version""",
        Tag.PLACE: "residence employer address",
        Tag.MANY: "allergy like available unavailable free speak own visit interested can play hobby pet",
        Tag.LABEL: """order ticket invoice claim case booking policy account card room flight seat item serial id
            reference line unit gate error branch receipt ending""",
        Tag.LIGHT: "have be can use get go make say want will would come find feel thing kind way any person and or lot",
    },
    _stem,
)
_PHRASES = paired("""
    no_longer:not any_more:anymore used_to:formerly going_to:will opt_in:optin opt_into:optin opt_out:optout
    turn_on:enable turn_off:disable would_like:want you_like:want abl_to:can unabl_to:not_can e_mail:email last_name:surname
    phone_number:phone email_address:email gave_up:not instead_of:than rather_than:than now_on:now
    work_at:employer_is work_for:employer_is work_as:occupation_is live_in:residence_is live_at:residence_is
    home_is:residence_is base_in:residence_is move_to:now_residence_is reloc_to:now_residence_is
""")
_NEGATIONS = listed("not no nope never without neither nor none nothing avoid avoids")
_STOPPING = listed("stop stops stopped quit quits")
_LINKS = listed("am is are was were be been being :")
_PREPOSITIONS = listed("to from in on at for by with of about as into via through than over")
_PRONOUNS = paired("he:he his:he she:she her:she")
_SILENT = listed("""
    a an the i we they he she it me us them my our your you their his her its 's do does did that there please
    customer user very really still yet already just ever again all yes yeah
""")


def parse(text: str) -> Clause:
    words = _with_phrases([(word, name) for word, name in _words(text) if word != "-"])
    spelled = {word for word, _ in words}
    clause = Clause(
        past=_starts_in_the_past(words),
        indefinite=bool(spelled & {"a", "an"}),
        symmetric=bool(spelled & {"and", "or"}),
        pronouns=frozenset(_PRONOUNS[word] for word in spelled & _PRONOUNS.keys()),
    )
    role, negated, predicate = "", False, True
    for (word, name), (following, _) in pairwise([*words, ("", False)]):
        if word in _NEGATIONS or (word in _STOPPING and following.endswith("ing")):
            clause.negations += 1
            negated = True
        elif word in _LINKS:
            named = [term for term in clause.terms if term.tags.isdisjoint({Tag.CHANGE, Tag.LIGHT})]
            clause.subject = clause.subject or named
            for term in clause.terms:
                term.predicate = False
            predicate = True
        elif word in ("the", "my", "our") and not clause.terms:
            predicate = False
        elif word in _PREPOSITIONS and following.strip("."):
            ranked = word in ("over", "to") and any(term.concept == "prefer" for term in clause.terms[-3:-1])
            role = "than" if ranked else word
        elif word not in tokens.PUNCTUATION and (word not in _SILENT or (name and word == "a")):
            term = _VOCABULARY.term(_PAST.get(word) or _AGREEMENT.get(word, word), role, name=name)
            term.word, term.negated, term.predicate = word, negated, predicate and not role
            clause.terms.append(term)
            role = ""
            if word not in ("can", "will", "now", "want", "wants"):
                negated = predicate = False
    return clause


def _with_phrases(words: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    joined: list[tuple[str, bool]] = []
    for word, name in words:
        first = joined[-1][0] if joined else ""
        if phrase := _PHRASES.get(f"{first} {word}") or _PHRASES.get(f"{_stem(first)} {word}"):
            joined[-1:] = [(part, False) for part in phrase.split()]
            if first in ("lived", "worked"):
                joined[-1] = ("was", False)
        else:
            joined.append((word, name))
    return joined


def _starts_in_the_past(words: list[tuple[str, bool]]) -> bool:
    """Goes by the first finite verb."""
    for word, name in words:
        if word in _AGREEMENT.keys() - {"were"} or word.removesuffix("s") in _STATIVE | {"have", "do", "can"}:
            return False
        if not name and _is_past(word) and word not in ("preferred", "assigned", "stopped"):
            return True
    return False

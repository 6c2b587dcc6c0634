"""Reading Korean."""

import re
import unicodedata
from decimal import Decimal
from itertools import accumulate, pairwise

from facts.meaning import hangul, lexicon, tokens
from facts.meaning.parts import Clause, Shape, Term, Wording
from facts.meaning.words import korean as words

_COUNTER = "|".join(sorted(words.COUNTERS, key=len, reverse=True))
_COUNT = re.compile(
    rf"(?<![가-힣])(?!{'|'.join(words.FALSE_COUNTS)})({'|'.join(words.NUMERALS)}) ?(?=(?:{_COUNTER})(?:[^가-힣]|$|[을를이가에은는씩임입만으예]))"
)
_AMOUNT = re.compile(r"(?<![\d.,])(?:\d[\d,]{0,12}(?:\.\d{1,4})?[백천]?[백천만억] ?){1,4}(?=원)")
_AMOUNT_PART = re.compile(r"([\d.]+)([백천만억]+)")
_SPACED = (
    (re.compile(r"(?<![가-힣])(못(?=[가-힣])|안(?=[먹되돼됨됩됐해함하합했받좋써씀와옴맞]))"), r"\1 "),
    (re.compile(r"(?<=지)(?=않|못)|(?<=[가-힣])(?=없|있|주세요|안[됨돼됩함해]|중(?:임|입니다|이))"), " "),
    (re.compile(r"(?<=[가-힣\d])엔(?![가-힣])(?<!\d엔)"), "에는"),
    (re.compile(r"(?<=[가-힣]{2})중(?=[.!~]*$)"), " 중"),
    (re.compile(r"(?<=[가-힣])이랑(?= )"), "과"),
    (re.compile(r"(?<=[가-힣])(?<![사신자명])랑(?= )"), "와"),
    (re.compile(r"(?<=[는은한된운]) ?게(?= )"), " 것이"),
    (re.compile(r"(?<=는) ?걸(?= )"), " 것을"),
    (re.compile(r"(?<=는) ?건(?= )"), " 것은"),
    (re.compile(r"(?<= )거(?=예요|에요|임|입니다)"), "것"),
    (re.compile(r"(?<=[가-힣])길(?= (?:원|바[라람랍]|희망))"), "기를"),
    (re.compile(r"에선(?![가-힣])"), "에서는"),
    (re.compile(r"주(?:십시오|시기 바랍니다)|줘요?(?![가-힣])"), "주세요"),
)
_LEADS_TO_AUXILIARY = re.compile("않|못|싶|수$|수[가는도]|[두둠둡뒀둬놓]|주세|중(?:$|[임입이])")
_LIGHT_VERB = re.compile("(?<=..)(?:하|되|시키)(?:는|기|고|여|게)?$|(?<=..)(?:해|한|할|된|돼|중)$|(?<=원)하$")
_MEASURES = {*words.COUNTERS, *words.MEASURES}
_ONLY = re.compile("(?<=[로에서])만$")


def spell_out(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text)
    for short, full in words.SHORT_FORMS.items():
        text = text.replace(short, full)
    text = _COUNT.sub(lambda match: words.NUMERALS[match[1]], text)
    text = _AMOUNT.sub(_in_digits, text)
    for pattern, replacement in _SPACED:
        text = pattern.sub(replacement, text)
    spelled = [tokens.plain(token) for token in tokens.tokenise(text)]
    return spelled[1:] if len(spelled) > 2 and spelled[0] in words.SELF - {"전", "난"} else spelled


def _in_digits(match: re.Match[str]) -> str:
    total = Decimal(0)
    for digits, magnitudes in _AMOUNT_PART.findall(match[0].replace(",", "")):
        part = Decimal(digits)
        for magnitude in magnitudes:
            part *= words.MAGNITUDES[magnitude]
        # In 2천 500만 the last magnitude covers what came before it.
        scale = words.MAGNITUDES[magnitudes[-1]]
        total = total * scale + part if total < scale else total + part
    return f"{total.normalize():f}"


def wordings(spelled: list[str]) -> tuple[Wording, ...]:
    """One for each way to read the last word, as a verb or as a noun, and to place its negation."""
    kept = [word for word in spelled if word not in tokens.PUNCTUATION]
    if not kept:
        return ()
    found = _with_endings(kept[:-1], {_compound_mark(kept[-1]) + ending for ending in _endings(kept[-1])})
    if len(kept) > 1 and kept[-2].endswith("지") and len(kept[-2]) > 1:
        found += _with_endings(kept[:-2], _short_negations(kept[-2][:-1], kept[-1]))
    if kept[-2:-1] == ["못"] and len(kept) > 2 and kept[-3].endswith("지") and len(kept[-3]) > 1:
        found += _with_endings(kept[:-3], _short_negations(kept[-3][:-1], kept[-1], "못"))
    if len(kept) > 1:
        found += _with_endings(kept[:-2], _progressives(kept[-2], kept[-1]))
    return found


def _progressives(verb: str, auxiliary: str) -> set[str]:
    """쓰고 있음 is 쓰는 중, and 사용 중 is 사용하고 있음."""
    if verb.endswith("고") and hangul.verb_stem(auxiliary) == "있":
        stem = verb[:-1]
    elif "중" in (auxiliary, hangul.without_copula(auxiliary)):
        stem = verb[:-1] if verb.endswith("는") else verb + "하"
    else:
        return set()
    lasting = any(stem == known or (len(known) > 2 and stem.endswith(known)) for known in words.LASTING)
    return {stem + "~", stem + "-"} if lasting else {stem + "~"}


def _short_negations(verb: str, auxiliary: str, adverb: str = "안") -> set[str]:
    """먹지 않아요 is 안 먹어요, and 동의하지 않음 is 동의 안 함."""
    inflected = hangul.verb_stem(auxiliary)
    if not inflected or not hangul.is_hangul(verb):
        return set()
    helper, past = hangul.without_tense(inflected)
    if helper != ("않" if adverb == "안" else "하"):
        return set()
    stem = hangul.connected_stem(verb + "지")
    if past:
        stem = hangul.in_the_past(stem)
    return {f"{adverb}{stem}-", f"{stem[:-1]}{adverb}{stem[-1]}-"}


def _with_endings(body: list[str], endings: set[str]) -> tuple[Wording, ...]:
    pieces, particles, length = [], {}, 0
    for previous, word in pairwise(["", *body]):
        pieces.append(_compound_mark(word) + tokens.fenced(word))
        length += len(pieces[-1])
        attached = len(word) > 1 or (previous and not hangul.is_hangul(previous))
        if attached and hangul.is_hangul(word) and (role := hangul.core_particle(word)):
            particles[length - 1] = role
    spaces = frozenset(accumulate(map(len, pieces)))
    return tuple(Wording("".join(pieces) + ending, particles, spaces) for ending in endings)


def _compound_mark(word: str) -> str:
    return "<" if word.startswith(words.FALSE_COMPOUNDS) else ""


def _endings(word: str) -> set[str]:
    endings = {tokens.fenced(word)}
    if not hangul.is_hangul(word):
        return endings
    if (noun := hangul.without_copula(word)) is not None:
        endings.add(noun)
    if stem := hangul.verb_stem(word):
        endings.add(stem + "-")
        if len(stem) > 2 and stem.endswith("하"):
            endings.add(stem[:-1])
    endings |= {stem + "-" for stem in hangul.other_stems(word)}
    if word.endswith("다") and not hangul.final(word[:-1]):
        endings.add(word[:-1])
    return endings


def clause(spelled: list[str]) -> Clause:
    kept = [word for word in spelled if word not in tokens.PUNCTUATION]
    found = Clause()
    for previous, word, following in zip(["", *kept], kept, [*kept[1:], ""], strict=False):
        if not hangul.is_hangul(word):
            if not (word.isalpha() and tokens.is_number(previous) and _attach(word, "", found.terms)):
                found.terms.append(tokens.term(word, name=True))
            continue
        root, role = _root(word, following, found)
        if previous and not hangul.is_hangul(previous) and _attach(root, role, found.terms):
            continue
        _add(root, role, word, found)
    if kept and _ends_in_noun(kept[-1]):
        marked = [i for i, term in enumerate(found.terms[:-1]) if term.role in ("topic", "subject")]
        found.complement = marked[-1] + 1 if marked else None
    return found


def _ends_in_noun(word: str) -> bool:
    if not hangul.is_hangul(word) or lexicon.known(word):
        return True
    noun = hangul.without_copula(word)
    return noun != "중" and word != "중" and (noun is not None or hangul.verb_stem(word) is None)


def _root(word: str, following: str, found: Clause) -> tuple[str, str]:
    if not following:
        return _predicate(word, found), ""
    leads = _LEADS_TO_AUXILIARY.match(following) or (following[0] == "있" and word[-1] in "고어아돼져려겨")
    if leads and not lexicon.known(word) and hangul.core_particle(word) not in ("subject", "object"):
        return hangul.connected_stem(word), ""
    if leads and word[-1] == "을" and following[0] == "수":
        return word[:-1], ""
    if word.endswith("요일마다"):
        found.terms.append(tokens.term("매주"))
        return word.removesuffix("마다"), "in"
    if _ONLY.search(word):
        found.terms.append(Term("only"))
        word = word[:-1]
    return hangul.split_particles(word)


def _predicate(word: str, found: Clause) -> str:
    if lexicon.known(word):
        return word
    noun = hangul.without_copula(word)
    if noun is not None and not word.startswith("아니"):
        return noun
    stem = hangul.verb_stem(word)
    if stem is None:
        return word
    stem, found.past = hangul.without_tense(stem)
    return stem


def _attach(root: str, role: str, terms: list[Term]) -> bool:
    """Gives a number or a foreign word the unit and particle that follow it."""
    root = root.removesuffix("이면")
    if not terms or (root and (terms[-1].shape is not Shape.NUMBER or terms[-1].unit or len(root) > 4)):
        return False
    if root and tokens.ends_in_label(terms) and not _measures(root):
        return False
    terms[-1] = tokens.with_unit(terms[-1], root or terms[-1].unit)._replace(role=role)
    return True


def _measures(root: str) -> bool:
    return len(root) == 1 or root.isascii() or root.removesuffix("씩") in _MEASURES


def _add(root: str, role: str, word: str, found: Clause) -> None:
    root = root if lexicon.known(root) else _LIGHT_VERB.sub("", root)
    if root in words.NEGATIONS and not role:
        found.negations += 1
    elif root == "적" and role:
        found.past = True
    elif root in words.MOVES and found.terms and found.terms[-1].role == "by":
        found.terms += [tokens.term("변경"), tokens.term(words.MOVES[root])]
    elif root in words.SHIFTS and found.terms and found.terms[-1].role == "by":
        found.terms.append(tokens.term("변경"))
    elif root == "다니" and found.terms and found.terms[-1].concept.endswith(words.COMPANY_ENDINGS):
        found.terms.append(tokens.term("근무"))
    elif word == "주" or (root and root not in words.AUXILIARIES and root not in words.SILENT):
        found.terms.append(tokens.term(root, role))
        if len(root) > 1 and root.endswith("면") and not role and not lexicon.known(root):
            found.terms.append(Term("if"))

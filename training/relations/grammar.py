"""Inflects the predicates of `en.txt` and `ko.txt`."""

import re

from training.relations.names import expand

IRREGULAR = {"be": ("am", "is"), "was": ("was", "was"), "have": ("have", "has")}
# A stem's end, as it is in the plain, polite and formal styles, before a noun, before -는데, and in the past.
STEMS = {
    "심하": ("심하다", "심해요", "심합니다", "심한", "심한데", "심했"),
    "하": ("한다", "해요", "합니다", "하는", "하는데", "했"),
    "살": ("산다", "살아요", "삽니다", "사는", "사는데", "살았"),
    "다니": ("다닌다", "다녀요", "다닙니다", "다니는", "다니는데", "다녔"),
    "만들": ("만든다", "만들어요", "만듭니다", "만드는", "만드는데", "만들었"),
    "가": ("간다", "가요", "갑니다", "가는", "가는데", "갔"),
    "있": ("있다", "있어요", "있습니다", "있는", "있는데", "있었"),
    "없": ("없다", "없어요", "없습니다", "없는", "없는데", "없었"),
    "이": ("이다", "이에요", "입니다", "인", "인데", "이었"),
}
PARTICLES = {
    "은": "는",
    "이": "가",
    "을": "를",
    "과": "와",
    "으로": "로",
    "이랑": "랑",
    "이에요": "예요",
    "이요": "요",
}
FINALS, NIEUN, RIEUL = 28, 4, 8


def english(predicate: str, is_first_person: bool) -> str:
    """A predicate starts with its verb. One in the past tense is written `buy/bought`."""
    verb, _, rest = predicate.partition(" ")
    if "/" in verb:
        verb = verb.split("/")[1]
    elif verb in IRREGULAR:
        verb = IRREGULAR[verb][not is_first_person]
    elif not is_first_person:
        verb = re.sub("(?<=[^aeo])y$", "ie", verb) + ("es" if verb.endswith(("ch", "o")) else "s")
    return f"{verb} {rest}"


def english_unstated(subject: str, predicate: str, is_first_person: bool) -> str:
    """Denied, past, doubted or asked."""
    verb, _, rest = predicate.partition(" ")
    finite, is_past = english(predicate, is_first_person), "/" in verb or verb == "was"
    base = f"{'be' if verb == 'was' else verb.split('/')[0]} {rest}"
    if verb in ("be", "was"):
        helper, after = finite.split()[0], rest
    else:
        helper, after = "did" if is_past else "do" if is_first_person else "does", base
    denied = f"{subject} {helper}( not| not|{' not' if helper == 'am' else 'n’t'}) {after}( any more|||)"
    forms = [
        denied,
        denied,
        f"{helper} {subject} {after}?",
        f"{subject} (might|may|would like to|will probably|could|hoped to|will|planned to) {base}( next year| someday||)",
        f"(if|suppose|unless) {subject} {finite}, (the price changes|let us know|that would help)",
        f"(maybe|perhaps|I wonder if|it is not true that|nobody knows whether|I doubt that) {subject} {finite}",
        f"{subject} never {finite}" if verb not in IRREGULAR else f"{subject} was never {rest}",
    ]
    if not is_past:
        ended = f"{helper} no longer {rest}" if verb == "be" else f"no longer {finite}"
        forms += [f"{subject} used to {base}", f"{subject} {ended}"]
    return expand(f"({'|'.join(forms)})", "en")


def final(letter: str) -> int:
    """The consonant that ends a syllable, or 0."""
    if "가" <= letter <= "힣":
        return (ord(letter) - ord("가")) % FINALS
    return RIEUL if letter in "178lL" else int(letter in "036mnMN")


def forms(predicate: str) -> list[str]:
    for stem, endings in STEMS.items():
        if predicate.endswith(stem):
            return [predicate.removesuffix(stem) + each for each in endings]
    last = {"했": "한", "됐": "된", "왔": "온"}.get(predicate[-1], predicate[-1] + "던")
    if predicate[-1] in "샀났":
        last = chr(ord(predicate[-1]) - final(predicate[-1]) + NIEUN)
    return [
        *(predicate + each for each in ("다", "어요", "습니다")),
        predicate[:-1] + last,
        predicate + "는데",
        "",
    ]


def korean(predicate: str, is_spoken: bool) -> str:
    plain, polite, formal, _, though, _ = forms(predicate)
    spoken = f"({polite}|{polite}|{polite}|{formal}|{though}요|{predicate}거든요|{predicate}고요)"
    return expand(spoken if is_spoken else f"({plain}|{plain}|{formal})", "ko")


def korean_unstated(predicate: str, is_spoken: bool) -> str:
    _, polite, _, before_noun, _, past = forms(predicate)
    ending = "어요" if is_spoken else "(다|습니다)"
    head, _, verb = polite.rpartition(" ")
    options = [f"{polite}?", f"{before_noun}지 (모르겠{ending}|궁금합니다|확인해 주세요)"]
    if predicate.endswith("이"):
        options += [f"{predicate[:-1]}이 (아니다|아닙니다|아니에요)"] * 2 + [
            f"{predicate[:-1]}인가요?",
            f"{predicate}라면 좋겠{ending}",
        ]
    elif past:
        options += [
            f"(더 이상 |이제 |){predicate}지 (않는다|않아요|않습니다)",
            f"(이제 |){head} 안 {verb}",
            f"{predicate.replace('살', '사').replace('만들', '만드')}나요?",
            f"{predicate}(고 싶{ending}|게 되면 알려 드릴게요|기를 원합니다|게 될지도 몰라요|게 될 예정이다)",
        ]
    else:
        options += [
            f"{predicate}(나요?|다면 좋겠{ending}|을지도 모른다|으면 달라진다)",
            f"{before_noun} 적이 없{ending}",
        ]
        if predicate.endswith("했"):
            options += [
                f"{predicate[:-1]}(하지 않았{ending}|할 예정이다|하려고 해요|하면 알려 주세요|할까 해요|할지도 몰라요)"
            ] * 3
    if past:
        options += [f"(예전에 |한때 |전에는 ||){past}(었|){ending}"] * 2
    return expand(f"({'|'.join(options)})", "ko")


def with_particle(before: str, after: str) -> str:
    """`after`, with the form of its particle that follows `before`."""
    if not (match := re.match(r"(이에요|이랑|이요|으로|[은는이가을를과와로])(?![가-힣])", after)):
        return after
    closed = next(each for each, other in PARTICLES.items() if match[0] in (each, other))
    is_open = final(before[-1]) in ((0, RIEUL) if closed == "으로" else (0,))
    return (PARTICLES[closed] if is_open else closed) + after[match.end() :]

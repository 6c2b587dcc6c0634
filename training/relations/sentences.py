"""Makes labelled sentences from `en.txt` and `ko.txt`.

A heading there is `# KIND: RELATIONS`, and each line under it is a template that states them. Under a type, the lines
are predicates of a subject S of that type. Under `subject` they name someone close to the customer, who is ME. Under
`customer`, `tool` and `anyone` they are whole sentences. `{org}` is a slot, and in Korean `~` is a sentence's ending.
"""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from training.relations import grammar
from training.relations.names import drawn, expand

ME, NOBODY = -1, -2
SLOT = re.compile(r"\{([a-z]+)(\d?)\}")
PLACED = re.compile(r"\[(\d+)\]")
EVERYDAY = re.compile(
    r"\[(?:issue|request|preference|steps|claim|plan|done|live|todo|talk|ask|guess)\] ([^[\n]+)"
)
DRAWN_AS = {"where": ("city", "city", "city", "place"), "owner": ("person", "person", "person", "org")}
TYPE_OF = {"school": "org", "club": "org"}
SUBJECTS = {"person": 60, "org": 20, "order": 9, "product": 6, "city": 3, "ticket": 2}
WORDS = {
    "en": {
        "person": "(||||||||||Dr. |Ms. |our new colleague |the team lead, |customer )@",
        "product": "the @",
        "order": "order (#|number ||||)@",
        "ticket": "(ticket|case) (#|)@",
        "someone": "(he|she)",
        "something": "(it|it|the company|the firm)",
        "unnamed": "(my (sister|brother|friend|mother|son|wife|boss|husband|daughter|neighbour|dad|mum|aunt|cousin|partner|colleague|grandma|landlord)|my (sister|mother|son|father|best friend|little brother)|a friend of mine|someone|nobody|the driver)",
        "customer": "(the customer|this customer|the caller)",
        "spoken": "(hi, |yeah |um |so |well, |actually |by the way, |just so you know, |okay so |yes, |oh and )",
        "written": "(Today |Currently, |According to our records, |As of this year, |Note that |In addition, |For now, )",
        "join": "(, and | and |. |, while |; |, but )",
    },
    "ko": {
        "person": "(||||||||신입 사원 |담당자인 |고객 )@<title>",
        "order": "(주문 @|주문 @|주문번호 @|주문 @번|@번 주문)",
        "ticket": "(티켓|문의) @",
        "someone": "(그|그녀)",
        "something": "(이 회사|그 회사|이것)",
        "unnamed": "(제 |저희 ||)(동생|친구|엄마|아들|남편|아내|딸|부모님|오빠|누나|동료|아이|어머니)",
        "customer": "(고객|고객님|이 고객|해당 고객)",
        "spoken": "(네 |아 |음 |그리고 |참고로 |사실 |아 그게 |안녕하세요 |지금 |근데 )",
        "written": "(현재 |참고로 |또한 |기록에 따르면 |한편 |올해 기준으로 )",
        "join": "(. |. |. 그리고 )",
    },
}

Stated = list[list[str]]


@cache
def templates(language: str) -> dict[str, list[tuple[str, Stated]]]:
    found = defaultdict(list)
    for line in Path(__file__).with_name(f"{language}.txt").read_text().splitlines():
        if line.startswith("#"):
            kind, _, listed = line[2:].partition(":")
            stated = [each.split() for each in listed.split(";") if each.strip()]
        else:
            # A line with many alternatives is several templates in one.
            found[kind] += [(line, stated)] * (2 + min(line.count("|"), 12) // 4)
    return found


@cache
def everyday(language: str) -> list[str]:
    """Clauses from the extractor's own examples that name nothing, as far as their labels and spelling tell."""
    files = sorted((Path(__file__).parents[1] / "extraction" / "train").glob(f"{language}-*.txt"))
    clauses = {text.strip() for file in files for text in EVERYDAY.findall(file.read_text())}
    return sorted(
        text for text in clauses if 8 < len(text) < 70 and not re.search(r"\d{3}|[a-z,] [A-Z]\w|[][{|]", text)
    )


@dataclass
class Sentence:
    language: str
    by_customer: bool
    text: str = ""
    slots: list[tuple[str, str]] = field(default_factory=list)  # The type and the words of each.
    relations: list[tuple[int, str, int]] = field(default_factory=list)  # Between slots, or with ME.
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)

    def word(self, name: str) -> str:
        return expand(WORDS[self.language].get(name, "@"), self.language)

    def slot(self, name: str) -> int:
        name = random.choice(DRAWN_AS.get(name, [name]))
        words = self.word(name) if name.startswith("some") else drawn(name, self.language)
        self.slots.append((TYPE_OF.get(name, name), words))
        return len(self.slots) - 1

    def use(self, kind: str, subject: int = NOBODY, holds: bool = True) -> str:
        template, stated = random.choice(templates(self.language)[kind])
        named = defaultdict(list, {"S": [subject], "ME": [ME]})

        def place(match: re.Match[str]) -> str:
            named[match[1] + match[2]].append(number := self.slot(match[1]))
            return f"[{number}]"

        text = SLOT.sub(place, expand(template, self.language))
        for one, name, other in stated if holds else []:
            self.relations += [(a, name, b) for a in named[one] for b in named[other] if NOBODY not in (a, b)]
        return " ".join(text.split())

    def subject(self, type_: str) -> tuple[str, int]:
        chance, first_person = (
            random.random(),
            "I" if self.language == "en" else expand("(저|저|나|||)", "ko"),
        )
        if type_ == "person" and self.by_customer:
            if chance < 0.55:
                return first_person, ME
            if chance < 0.8:
                return self.word("unnamed"), NOBODY
            if chance < 0.9:
                return self.use("subject"), len(self.slots) - 1
        elif type_ == "person" and chance < 0.14:
            if chance < 0.06:
                return self.word("customer"), ME
            return first_person if chance < 0.11 else self.word("unnamed"), NOBODY
        if type_ in ("person", "org") and random.random() < 0.1:
            number = self.slot("someone" if type_ == "person" else "something")
            return f"[{number}]", number
        number = self.slot(type_)
        return self.word(type_).replace("@", f"[{number}]"), number

    def english(self, type_: str) -> str:
        (words, subject), chance = self.subject(type_), random.random()
        is_first = words == "I"
        if chance < 0.2:
            return grammar.english_unstated(words, self.use(type_, subject, holds=False), is_first)
        first = grammar.english(self.use(type_, subject), is_first)
        if chance > 0.45:
            adverb = expand("(now |still |also |currently |just |||||||||||)", "en")
            text = (
                f"{words} {first}" if first.startswith(("am ", "is ", "was ")) else f"{words} {adverb}{first}"
            )
            return text.replace("I am", expand("(I'm|I am)", "en")).replace(
                "I have a", expand("(I've got a|I have a)", "en")
            )
        second = grammar.english(self.use(type_, subject), is_first)
        if chance < 0.27 and not is_first:
            return f"{words}, {'who' if type_ == 'person' else 'which'} {first}, {second}"
        return f"{words} {first}{expand('( and| and|, and| but| and now| and also)', 'en')} {second}"

    def korean(self, type_: str) -> str:
        (words, subject), chance = self.subject(type_), random.random()
        topic = words and grammar.with_particle(words, expand("(은|은|은|이|도)", "ko"))
        if words in ("저", "나") and topic == "가":
            words = expand("(제|제|내)", "ko")
        elif self.by_customer and subject >= 0 and words.endswith("]") and random.random() < 0.2:
            topic = "이는" if type_ == "person" and grammar.final(self.slots[subject][1][-1]) else topic
        opening = f"{words}{topic} {expand('(지금 |현재 |||||||)', 'ko')}"
        if chance < 0.2:
            return opening + grammar.korean_unstated(self.use(type_, subject, holds=False), self.by_customer)
        last = grammar.korean(self.use(type_, subject), self.by_customer)
        if chance > 0.45:
            return opening + last
        first = self.use(type_, subject)
        if chance < 0.28 and words and subject != ME:
            return f"{grammar.forms(first)[3]} {opening}{last}"
        joined = random.choice([f"{first}고", f"{first}고,", f"{first}고 지금은", grammar.forms(first)[4]])
        return f"{opening}{joined.replace('태어났고', expand('(태어나|태어났고)', 'ko'))} {last}"

    def clause(self) -> str:
        chance = random.random()
        if chance < 0.3:
            own = "customer" if self.by_customer else "tool"
            text = self.use(own if chance < (0.25 if self.by_customer else 0.04) else "anyone")
            return grammar.korean(text[:-1], self.by_customer) if text.endswith("~") else text
        (type_,) = random.choices(list(SUBJECTS), list(SUBJECTS.values()))
        if self.by_customer and (type_ in ("order", "ticket") or random.random() < 0.5):
            type_ = "person"
        return (self.english if self.language == "en" else self.korean)(type_)

    def compose(self) -> None:
        text = self.clause()
        if random.random() < 0.22 and len(text) < 60 and "→" not in text and not text.endswith("?"):
            join = self.word("join")
            if self.language == "ko" and random.random() < 0.6 and not self.by_customer:
                text, join = re.sub("(?<=[있했이])다$", "고", text), " "
                for stem, (plain, *_others) in grammar.STEMS.items():
                    text = re.sub(f"{plain}$", f"{stem}고", text)
            text += join + self.clause()
        if random.random() < 0.2:
            text = self.word("spoken" if self.by_customer else "written") + text
        is_bare = random.random() < (0.35 if self.by_customer else 0.05)
        text = " ".join(text.split()) + ("" if is_bare or text.endswith("?") else ".")
        self.fill(re.sub("[,;]|[.](?= )", "", text) if is_bare and self.by_customer else text)
        if self.language == "en":
            self.text = re.sub(r"(?:^|(?<=\. ))[a-z]", lambda match: match[0].upper(), self.text)
            self.text = self.text.lower() if is_bare else self.text

    def compose_everyday(self) -> None:
        """Templates have few words. Without these, any unfamiliar word would pass for a name."""
        other, chance = random.choice(everyday(self.language)), random.random()
        if chance < 0.45:
            self.text = other
            return
        self.compose()
        if chance < 0.85:
            self.text += f" {other}"
        else:
            shift = len(other) + 1
            self.spans = {slot: (start + shift, end + shift) for slot, (start, end) in self.spans.items()}
            self.text = f"{other} {self.text}"

    def fill(self, text: str) -> None:
        self.text, *rest = PLACED.split(text)
        for number, after in zip(map(int, rest[::2]), rest[1::2], strict=True):
            words = self.slots[number][1]
            self.spans[number] = len(self.text), len(self.text) + len(words)
            if self.language == "ko" and not grammar.final(words[-1]) and random.random() < 0.5:
                after = re.sub("^이다", "다", after)
            self.text += words + (grammar.with_particle(words, after) if self.language == "ko" else after)


def generate(count: int, with_everyday: bool = False) -> list[Sentence]:
    sentences = [
        Sentence(random.choice(["en", "ko"]), random.random() < (0.6 if with_everyday else 0.36))
        for _ in range(count)
    ]
    for sentence in sentences:
        if with_everyday:
            sentence.compose_everyday()
        else:
            sentence.compose()
    return sentences

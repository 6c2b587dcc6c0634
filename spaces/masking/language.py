"""What masking needs to know about a language."""

from dataclasses import dataclass

from spaces.masking.placeholders import Secret


@dataclass(frozen=True, kw_only=True)
class Language:
    """Each string is a regular expression, matched against text in lower case."""

    # Plain text, of which one is in whatever names a credential or says an e-mail address.
    hints: tuple[str, ...]

    # What a number is. The key None announces a number that is to be kept.
    cues: dict[Secret | None, str]
    labels: dict[Secret, str]  # After the number: "(mobile)".
    kept_topic: str  # Talk in which an unannounced number is probably to be kept.
    cue_link: str  # Between a cue and its number: "is".
    conjunction: str  # Between the numbers of a list.
    currency: str
    counter: str  # After one or two digits, which then belong to no longer number.
    unit: str  # After a quantity of any kind.

    # Numbers in words.
    numerals: dict[str, tuple[int, int]]  # The value, and a bound on what may be added: twenty is (20, 10).
    multipliers: dict[str, int]
    repeaters: dict[str, int]
    number_word: str  # Where numerals stand in a text. NUMERAL is replaced by any one of them.
    lookalike: str  # Ordinary words that are spelt as numerals.
    ambiguous_endings: dict[str, str]  # The start of an ending, and the digit that it may be instead.
    hesitation: str  # Inside a number.

    # Passwords, codes and keys.
    credentials: dict[Secret, str]
    vague_code: str  # Could be a coupon's too, so only digits are masked.
    two_digits: str  # After a name, where a bank asks for only so much of a PIN.
    qualifier: str  # Between the name and the link: "for the router".
    value_link: str  # Between the name and the value: "is".
    weak_link: str  # Leads to a value no more often than to anything else: "to".
    value_follows: str  # After a value that comes before its name: "is my".
    correction: str  # Between a value and another try at it: "sorry, I mean".
    ending: str  # Attached to a value.
    spelling: str  # Names of letters and symbols.
    spelling_aside: str  # Inside a spelt value: "as in".
    ordinary: str  # Words that make a sentence of what might be a value.
    inflected: str  # Starts a phrase, unless it stands alone: "causing", "lightning".
    state: str  # What is said about a password: "wrong".
    clause: str  # Starts what may follow a value.

    # The course of a conversation.
    filler: str  # Words that leave a question open, or a number unfinished.
    hold: str
    again: str
    request: str
    trouble: str  # A question with this in it is about a password, and not for one.

    # E-mail addresses.
    email_cue: str
    at: str
    at_sign: str  # Unlike `at`, means nothing else before a domain.
    dot: str
    provider: str
    top_level: str


def one_of(words: str) -> str:
    """A pattern for any of the alternatives, which are separated by white space."""
    return "(?:{})".format("|".join(words.split()))

"""The languages that masking reads. All apply to every text, since people mix them."""

from collections.abc import Callable

from spaces.masking.english import ENGLISH
from spaces.masking.korean import KOREAN
from spaces.masking.language import Language

LANGUAGES = (ENGLISH, KOREAN)


def in_any(pattern: Callable[[Language], str | None]) -> str:
    return "(?:{})".format("|".join(filter(None, map(pattern, LANGUAGES))))

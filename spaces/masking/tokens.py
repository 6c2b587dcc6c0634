"""Where numbers and addresses start and end.

Every repeat is bounded, or possessive and entered only at the start of a run, so scanning takes linear time.
"""

import re

from spaces.masking.languages import in_any
from spaces.masking.placeholders import PLACEHOLDER

END = r"(?![0-9]|[-.][0-9])"
GAP = r"(?: ?[-./_] ?| {1,2}|, |\n)"
DAY, MONTH, YEAR = r"(?:0?[1-9]|[12][0-9]|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)[0-9]{2}"
DATE = rf"""(?:
    {YEAR}(?:[-/]|\.\ ?){MONTH}(?:[-/]|\.\ ?){DAY} | {DAY}[-./]{DAY}[-./]{YEAR}
  | {DAY}/{DAY}(?:/[0-9]{{2}})?(?!/) | {MONTH}/{YEAR} | {YEAR}-{YEAR}(?!\ [0-9]{{4}})
)(?:{END}|(?=-{YEAR}[./]))"""
TIME = r"[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?)?(?:[-+][01][0-9]:?[0-5]0)?(?![0-9])"
UNIT = rf"(?:%|{in_any(lambda language: language.currency)})"
COUNT = rf"[0-9]{{1,2}}{in_any(lambda language: language.counter)}"
AMOUNT = rf"""(?:
    [$€£₩¥]\ ?[0-9]{{1,15}}(?:,[0-9]{{3}}){{0,5}}(?:\.[0-9]{{1,2}})?(?![0-9])
  | [0-9]{{1,3}}(?:,[0-9]{{3}}){{1,5}}(?:\.[0-9]{{1,2}})?(?![0-9])
  | [1-9][0-9]{{0,11}}(?:\.[0-9]{{1,2}})?{UNIT}
)"""
OCTET = r"(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
HARMLESS = rf"(?:{DATE}|{TIME}|{AMOUNT}|{OCTET}(?:\.{OCTET}){{3}}{END})"

LOCAL = r"a-z0-9_%+\-\u00c0-\u024f"
EMAIL = rf"""(?:(?<![{LOCAL}])[{LOCAL}][{LOCAL}.']{{0,127}}+ | (?<![가-힣])[가-힣]{{1,20}}+)
    (?:@|\ @\ )(?:[a-z0-9\-\u00c0-\u024f]{{1,63}}+\.){{1,8}}[a-z]{{2,24}}"""
IBAN = r"""(?<![a-z0-9])[a-z]{2}[0-9]{2}
    (?:[a-z0-9]{11,30}+ | (?:[\ -][a-z]{4})?(?:[\ -](?=[a-z]{0,3}[0-9])[a-z0-9]{4}){2,7}(?:[\ -][0-9]{1,3})?)(?![a-z0-9])"""

# These end where their shape ends, though more digits follow after a space.
SHAPED = "(?:{})(?![0-9]|-[0-9])".format(
    "|".join(
        (
            r"9[1-5][0-9]{2}(?: [0-9]{4}){4} [0-9]{2}",  # A US parcel, which starts as a card does.
            rf"[0-9]{{4}}(?:{GAP}[0-9]{{4}}){{3}}",
            rf"01[016789]{GAP}?[0-9]{{3,4}}{GAP}?[0-9]{{4}}",
            r"[0-9]{2,3}-[0-9]{2,4}-[0-9]{4}(?!x[0-9])",
            r"[0-9]{6} ?- ?[0-9](?:[0-9]{6}|\*{6})",
        )
    ).replace(" ", r"\ ")
)
NEXT_GROUP = rf"""(?:
    (?:\ ?-\ ?|[./_])[0-9]{{1,12}}+
  | \ {{1,2}}(?!{HARMLESS}|{COUNT}|{SHAPED})[0-9]{{1,8}}+
  | [-\ ]?\([0-9]{{1,4}}\)[-\ ]?[0-9]{{1,10}}+
)(?![0-9])"""
NUMBER = rf"""
    (?<![0-9])(?:
        (?:\+[0-9]{{1,3}}\ )?{SHAPED}
      | [0-9]{{11,}}+(?=\ )
      | (?:\(\+?[0-9]{{1,4}}\)[-.\ ]?|\+|0[0-9]{{1,2}}\)\ ?)?[0-9]++(?:{NEXT_GROUP}){{0,23}}+(?:\ ?(?:x|ext\.?\ ?)[0-9]{{1,5}}(?![0-9]))?
    )"""
CODE = r"""(?<![a-z0-9])(?!(?:tel|hp|fax|phone|card|ssn|no|is)[0-9]|[a-z]{1,5}01[016789]-)
    (?=[a-z]{1,5}[0-9])[a-z0-9]++(?:-[0-9]{1,12}+){0,6}+"""

TOKEN = re.compile(
    rf"""(?P<placeholder>(?-i:{PLACEHOLDER.pattern}))
    | (?P<email>{EMAIL})
    | (?P<iban>{IBAN})
    | (?P<code>{CODE})
    | (?=[0-9(+$€£₩¥])(?:(?P<harmless>(?<![0-9]){HARMLESS}) | (?P<number>{NUMBER}))""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)

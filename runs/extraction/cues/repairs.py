"""The words with which a speaker takes back what they have just said."""

import re

from runs.extraction.cues import cue, either

_GAP = r"[,.!…\s-]{1,4}"

DISOWNING = cue(r"not (?:me|mine|myself)(?=[.,!]|$)")
WITHDRAWAL = cue(r"(?:scratch|strike) that, i take (?:that|it) back, (?:forget|ignore) what i (?:just )?said")
_AMENDING = cue(
    rf"""
    i meant(?! to (?!say))(?: to say)?, (?:sorry|no|wait){_GAP}i mean, i misspoke, correction(?=[:,])
    i (?:said|got) (?:that|it) wrong
    """,
    r"잘못 말(?:했|씀)\S{0,8}, 정정(?:할게요|합니다|하겠습니다), (?:제가|저|제 얘기가) 아니(?:라|고)",
)
EXPLICIT = either(_AMENDING, WITHDRAWAL, DISOWNING)
REVERSAL = cue(
    rf"no{_GAP}wait(?!ing| time| for), wait{_GAP}no, actually{_GAP}no(?=[,.!]| (?:i|it|that|my|we)\b), my (?:mistake|bad)(?=[,.!]), or rather",
    r"(?<![가-힣])(?:아니다|아 아니(?:요|에요|다)?|아니 아니|그게 아니(?:라|고))(?![가-힣]), (?:착각했|헷갈렸)\S{0,4}",
)
# These also open sentences that correct nothing.
_HINT = cue(
    r"sorry(?! (?:for|about|to)), actually, oops, no(?=,), i mean",
    r"(?<![가-힣])(?:죄송(?:해요|합니다)|미안(?:해요|합니다)|아니요?|아뇨)(?![가-힣])",
)
_ANY = f"(?:{either(EXPLICIT, REVERSAL, _HINT).pattern})"
MARKER = re.compile(rf"{_ANY}(?:{_GAP}{_ANY}){{0,3}}")
TRAILING = re.compile(rf"{_GAP}{MARKER.pattern}$")

ADDITION = cue(r"also, too, as well, another, one more", r"(?<![가-힣])(?:또|그리고)\s, 추가로, 하나 더")
HOLDING = cue(
    r"^(?:let me|hold on|hang on|one sec\w*|thanks|thank you|that's (?:all|it))", r"잠[시깐]만, 감사"
)
BARE_VALUE = re.compile(
    r"(?:(?i:it['’]?s|in|on|at|make that) ){0,2}(?!I\b|Thank|Bye)[A-Z\d][\w-]*(?: [A-Z\d][\w-]*){0,2}(?:,? not .{1,30})?"
    r"|(?:\S{1,12} )?(?!잠[시깐])\S{1,12}(?:이요|이에요|예요|입니다|(?<![어아해세네게데까나래돼와려져워봐])요)"
    r"|.{1,30}(?:아니라|말고) .{1,30}"
)

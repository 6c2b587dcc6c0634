from spaces.masking.language import Language, one_of
from spaces.masking.placeholders import Secret

NUMBER = r"[ _-]?(?:numbers?|num|no|nr|id|code|ref|#)"
OF_DEVICE = r"(?: (?:for|of|on) (?:my|the|this) (?:new )?phone)?"
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
HESITATION = "u+[mh]+ e+r+m* a+h+ h?m+h?m+ eh"
FUNCTION_WORDS = """
    an? the my your his her our their its this that these those some any no none all both each every another other
    i you he she it we they me him us them mine yours myself \\w*(?:thing|one|body|where) \\w+n't \\w+'(?:s|m|ll|ve|d|re)
    (?:do|does|did|is|was|are|wo|ca|could|have|has|would|should)nt im ive ill id thats whats lets
    am is are was were be been do does did done has have had can cannot could will would should shall may might must
    and but or so because cause since if when while though although unless until which who what why how whether
    in on at to of for from with without by about as like into over under off out up down after before behind via
    inside between than through within not never still also too very just now then there here again already always
    often only even ever once twice quite rather pretty kind kinda sort somehow maybe perhaps almost more most less
    today tomorrow yesterday tonight soon later yet anymore anyway either neither way much many several else well
    yes yeah yep yup nope nah ok okay alright sure sorry please thanks thank hello hi hey bye goodbye oh oops wow
    huh pardon dunno idk lol ugh damn sir madam
"""
VERBS = """
    forg[eo]t(?:ten)? remember know think guess need needs want wants help reset change try work works look live shop
    get gets got go goes gone went say says said see seems keeps tell give send sent use find found check wait hold
    hang let make made put buy bought order book sign log login visit contact reach call email mail write wrote meet
    (?:work|fail|miss|expir|chang|annoy|confus|frustrat|pend|load|com|go|be|do|try|look|check|think|search|show|say)ing
    (?:real|actual|probab|definite|absolute|certain|honest|serious|apparent|unfortunate|exact|obvious|sad|total)ly
    password pin code number name address account online website site page idea clue problem issue
"""
STATES = """
    wrong incorrect invalid correct right valid fine good great bad weak strong secure insecure safe unsafe old new
    long short simple easy hard difficult complex tough different same similar broken lost stolen blank empty null
    nil undefined true false unknown private personal confidential secret temporary permanent mandatory optional
    necessary due dead stuck set unset ready active inactive current hidden shown known written taken given used
    case sensitive case-sensitive numeric alphanumeric unique random useless rubbish garbage junk toast obsolete
    stale late slow gibberish important perfect cool awful faulty public live ok success error failure enough
    [a-z]{2,}[^e\\W]ed [a-z]{3,}[ai]ble awesome excellent nice ridiculous stupid weird strange odd outdated history
    lowercase uppercase minimum maximum auto-?\\w+ self-\\w+ non-\\w+ one-time out-of-date up-to-date n/a
"""


def _word(pattern: str) -> str:
    return rf"(?<![a-z])(?:{pattern})(?![a-z])"


def _cue(pattern: str) -> str:
    return _word(f"(?:{pattern})(?:{NUMBER})?")


NUMERALS = (
    {word: (value, 0) for value, word in enumerate(SMALL.split())}
    | {word: (20 + 10 * place, 10) for place, word in enumerate(TENS.split())}
    | dict.fromkeys(("oh", "o", "nought", "naught"), (0, 0))
    | {"niner": (9, 0), "fourty": (40, 10)}
)

ENGLISH = Language(
    hints=(
        *(
            "pass",
            "pw",
            "pin",
            "p i n",
            "cv",
            "c v",
            "otp",
            "o t p",
            "code",
            "key",
            "token",
            "secret",
            "security",
        ),
        *("punch in", "memorable", "the back", " at ", " at,", "(at", "[at", "dot", "at the rate"),
    ),
    cues={
        Secret.CARD: _cue(
            r"cards?|cc|visa|mastercard|amex|maestro|pan|(?:sixteen|16)[ -]digits?|long number"
        ),
        Secret.ACCOUNT: _cue(r"accounts?|acct|a/c|iban|routing|sort code|bank"),
        Secret.NATIONAL_ID: _cue(
            r"ssn|s s n|social(?: security)?|national[ _](?:id|insurance)"
            r"|(?:tax|resident|identity)[ _](?:id|registration|card)|id card|rrn|itin|(?:my|your) id number"
        ),
        Secret.PASSPORT: _cue(r"passports?"),
        Secret.LICENCE: _cue(r"licen[cs]es?|dl"),
        Secret.PHONE: _cue(
            r"(?:tele|cell)?phones?|tel|mobile|cell|fax|(?<!for )calling|call(?:s|ed|back)?|dial|text|sms|whatsapp|messages?"
            r"|answering|reach(?:ed)?|contact|landline|(?:my|his|her|your|our|new|home|work|office|best|good) number"
        ),
        None: _cue(
            r"(?:order|tracking|invoice|ticket|case|booking|reservation|confirmation|reference|serial|model|policy"
            r"|claim|shipment|transaction|receipt|item|product|part|customer|member(?:ship)?|employee|flight|coupon)"
            rf"(?:{NUMBER}){OF_DEVICE}"
            r"|(?:order|invoice|ticket|booking|ref|reference|shipment|parcel|package|total|about|version|costs?|paid"
            r"|charged|amount|price|balance|date)(?=\W{0,4}(?:is |was |of |[a-z]{1,4}-)?\Z)"
            r"|tracking|waybill|sku|isbn|imei(?: of my phone)?|barcode|zip|post(?:al )?code|timestamp|[a-z]{1,20}_at"
            r"|address(?: is)?(?=\W{0,4}\Z)|date of birth|expiry|expiration|how (?:many|much)"
        ),
    },
    labels={Secret.PHONE: r"[ -]?\(?(?:office|home|work|mobile|cell|fax|phone|tel)\b(?! ?(?:number|no|:))"},
    kept_topic=_word(
        r"orders?|tracking|booking|reservation|invoice|ticket|parcel|package|reference|serial|error|promo|coupon"
        r"|discount|voucher|room|flight|ending(?: in| with)?|ends (?:in|with)|birthday|born|year|extension|live at|street|apartment"
    ),
    cue_link="is|was",
    conjunction="and|or",
    currency=r"[ ]?(?:won|dollars?|euros?|pounds|usd|krw|eur|points)\b",
    counter=r"(?:[ ]?[ap]m|st|nd|rd|th)\b",
    unit=r"[ -]?"
    + one_of("""
        dollars? bucks cents? euros? pounds won percent points? digits? characters? chars letters? numbers times
        tries attempts? moment sec seconds? minutes? mins? hours? days? weeks? months? years? [ap]\\.?\\s?m o'?clock
        items? units? pieces? boxes people miles? kilos? grams? more
    """)
    + r"\b",
    numerals=NUMERALS,
    multipliers={"hundred": 100, "thousand": 1000, "million": 1_000_000},
    repeaters={"double": 2, "triple": 3, "treble": 3, "quadruple": 4},
    # Not the "four" of "and the last four?".
    number_word=r"\b(?!four(?<=(?:last|next|irst|inal) four)(?! NUMERAL\b))NUMERAL(?![a-z0-9'’])(?:(?<=hundred) and(?= NUMERAL\b))?",
    lookalike="oh|o",
    ambiguous_endings={},
    # The last are digits misheard.
    hesitation=one_of(f"{HESITATION} dash hyphen space") + "|(?<=[a-z] )(?:for|too|won|ate)",
    credentials={
        Secret.PASSWORD: r"pass[ _-]?(?:word|phrase)(?![a-z])|"
        + _word(
            r"passwd|pwd|pw|pass[ _-]?code|(?:secret|memorable|security|code) (?:word|phrase)|security[ _]answer|answer to (?:my|the|your) security question"
        ),
        Secret.CODE: _word(
            r"(?:card|atm|new|old|user)?(?:pin|cvv2?|cvc2?|t?otp)(?:[ _-]?(?:code|number))?|p i n|c v [vc]|o t p"
            r"|(?:security|verification|verify|one[ _-]?time|auth(?:entication|enticator|ori[sz]ation)?|access|log[ -]?in"
            r"|sign[ -]?in|sms|2fa|mfa|two[ -](?:factor|step)|recovery|backup|reset|unlock|secret|door|gate|alarm)[ _-]?code"
            r"|(?:digits|numbers?|code|three) (?:on|from) the back|(?:punch|key) in(?= [#*]?[0-9]{4})"
        ),
        Secret.KEY: _word(
            r"(?:api|a p i|secret|access|private|auth|licen[cs]e|ssh|encryption|recovery)[ _-]?key"
            r"|(?:api|access|refresh|auth|session|bearer|id)?token|(?:client|api|app|webhook|signing)[ _-]?secret"
            r"|secret(?=\"? ?[:=])|(?<=my )key|(?<=the )key"
        ),
    },
    vague_code=_word(r"(?:the|a|that|this|my|your|digit|new) code"),
    two_digits="",
    qualifier=r" (?:for|on|to|of|from|i|you|that|we|they|it)(?: [\w'’-]{1,20}){1,6}?",
    value_link=r"(?:['’]s| (?:is|was|(?:should|would|will|might|must) be|reads|says|(?:(?:is|was) )?(?:set|reset|changed) to"
    r"|it['’]?s|that['’]?s))(?![a-z])(?: (?:now|still|just|actually|probably))?",
    weak_link=" (?:to|as|of)",
    value_follows=r" (?:is|was|as) (?:my|the|your)(?: [a-z-]{1,12})? ",
    correction=r"[ ,.]{1,3}(?:(?:oh|no|sorry|wait|actually|i meant?|or|maybe|it['’]?s)[ ,.]{1,3}){1,5}",
    ending="",
    spelling=one_of("""
        [a-z] capital cap uppercase lowercase upper lower underscore dash hyphen dot period exclamation question hash
        hashtag pound dollar star asterisk ampersand percent plus slash bang
    """),
    spelling_aside=r"(?<=\b[a-z] )(?:as in|for|like) [a-z]+|at (?:sign|symbol)|(?<=tion )(?:mark|point)\b|\b(?:sign|symbol|case)\b",
    ordinary=one_of(f"{FUNCTION_WORDS} {VERBS} {HESITATION}"),
    inflected="[a-z]{3,}(?:ing|ly)",
    state=one_of(STATES),
    clause=one_of(
        "and but or so i all with no if please thanks thank can could it it's its that's thats my the ok okay"
    ),
    filler=one_of(f"""
        {HESITATION} yes yeah yep yup ok okay alright right sure so well oh huh uh-huh mm-hmm and then next last first
        is it its it's that that's thats was be should would the are got go on ahead continue please thanks thank you
        sorry no mean i think have here we followed by finally ends with rest digits group part correct great perfect
        of course to wait actually found try use just now like maybe believe says ready fine gotcha
    """),
    hold=r"\b(?:hold on|hang on|wait|(?:one|a) (?:sec|second|moment|minute|min)|let me|lemme|take your time|no rush"
    r"|no problem|no worries|bear with|whenever|when you['’]?re ready|looking|checking"
    r"|why do you|(?:it|that|this) safe|to verify you|for (?:security|verification)|next|the rest|remaining"
    r"|(?:last|final|other) (?:four|three|few|group|part|set|digits|bit)(?! (?:digits )?of))\b",
    again=r"\b(?:repeat|spell|again|once more|one more time|didn['’]?t (?:catch|get|work|match)|not (?:right|correct))\b",
    request=r"\?|\b(?:what|whats|which|who|where|when|how|(?:can|could|may|would|will) (?:i|you|we)|do you have|please"
    r"|tell me|give me|read|enter|type|say|provide|confirm|verify|need (?:your|the)|(?:and|now|with) (?:your|the))\b|^your\b",
    trouble=r"\b(?:forg[eo]t\w*|lost|reset|chang\w+|updat\w+|recover|how (?:do|can|to)|where|never|don['’]?t|do not|^is (?:the|my|your))\b(?!.{0,60}\b(?:to\W*\Z|what))",
    email_cue=r"\be[ -]?mail|\bmail\b|\baddress\b|\bsend\b|\busername\b",
    at=r"\bat\b",
    at_sign=r"\bat (?:sign|symbol|the rate(?: of)?)\b|[(\[]at[)\]]",
    dot=r"\b(?:dot|period|point)\b|[(\[]dot[)\]]",
    provider=r"g ?mail|google ?mail|hot ?mail|outlook|yahoo|i ?cloud|aol|proton ?(?:mail)?|naver|daum|hanmail|kakao|nate",
    top_level=one_of(
        r"com org net edu gov mil app dev info biz xyz tech email online example c\so\sm [a-z]{2}"
    )
    + "(?![a-z])",
)

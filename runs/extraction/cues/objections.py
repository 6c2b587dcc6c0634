"""Signs that a clause must not be remembered, however informative it looks."""

from runs.extraction.cues import cue

_AUXILIARY = (
    r"(?:do|does|did|is|are|was|were|am|can|could|will|would|should|shall|may|has|isn't|aren't|doesn't)"
)
_SUBJECT = r"(?:i|you|u|we|it|they|he|she|there|that|this|these|those|my|your|our|the|anyone|someone)"
_WH = r"(?:what|when|where|why|who|which|how)"

INVERSION = rf"(?!do (?:it|th|my|your|our)){_AUXILIARY} {_SUBJECT}|have (?:you|i|we|they)"
WH_QUESTION = (
    rf"{_WH}(?:'s|'re| {_AUXILIARY})|how (?:much|many|long|soon|often|late|far|come|about)|how \w+ {_AUXILIARY}|what (?:time|about|if)"
    rf"|(?:what|which) \w+ {_AUXILIARY}|any (?:idea|chance|update|news|word)"
)

QUESTION = cue(
    rf"""
    ^(?:just |then |so |and |u[hm] ){{0,3}}(?:{INVERSION}|{WH_QUESTION}), ^(?:is|are|does) (?!not |an? |(?:vegan|halal|kosher|deaf|blind)$|\w+(?:ic|ed|ant|ian|able)(?:$| (?:to|in|for|at|with|on|of) ))\w+, wonder(?:ing|ed)?, curious
    ^any (?!time|day|changes?|future|deliver)\w+, (?:would|will|does) (?:that|it) \w+$
    (?:want|wanted|like|need|calling) to (?:know|ask|check|find out|see if), (?:ask|asks|asked|asking|checking) (?:if|whether|about)
    """,
    r"""
    (?<!끝)(?<!안\s)(?<![\s지만])나요$(?<!하나요), (?:되|하|있|없|오|가)나요, <ㄴ>가요, <ㄹ>까요, [습입됩합]니까, 는지요?$, [인한]지요?$, 궁금, 알고 싶, [있없되맞]죠$, 거죠$, 야 (?:되|하)는 거[예에]요$
    (?<![가-힣])(?:언제|어디|얼마|어떻게|왜|무슨|어느|어떤|누가|며칠|몇|뭐가|뭐예|뭔가요|어때)(?!\S{0,3}(?:든|라도|도\s)|나\s|가\s|\s(?:전|안\s|번[을이째]|번\s|[달주년일]째)|째)
    (?:도|면) (?:돼요|되죠)$(?<!시면\s돼요), 수 있어요$(?<=실\s수\s있어요), 냐고요?$, 문의(?:함|했)
    """,
)

# Without its intonation, 위약금 있어요 is a question only by its place: after the background, which ends in 는데.
BARE_ENQUIRY = cue(ko=r"^(?:(?![안못]\s)\S{1,10}(?<![이가])\s){1,2}(?:있어요|돼요|가능해요)$")

# A question in form only: with a lasting wish in it, it states a preference.
POLITE_REQUEST = cue(
    r"^(?:can|could|would|will) (?:you|u|we)(?! (?:tell|check|explain|see))",
    r"주(?:실|시겠|시면), 줄 수",
)

GUESS = cue(
    r"""
    maybe, perhaps, probably, possibly, presumably, might, may (?:just |well |also )?(?:have|be|need|want), could(?:'ve| (?:just |well |also )?be| have), must(?:'ve| have been)
    i (?:guess|suppose|suspect|expect (?:it|they|that|the|you)|bet|assume|imagine|doubt|dunno), i think(?! (?:i'll|i'd|we'll|so)), (?:my|a) (?:guess|hunch|theory)
    reckons?, thinks, speculat\w+, likely, or something$, i'd (?:guess|imagine), ^(?:let's )?(?:say|suppose|supposing|imagine) (?:i|we|my)
    (?:not sure|no idea|don't know|who knows), for all i know, (?:seems|feels|looks) like, i heard, rumou?r, apparently
    some ?day, one day (?:i|we), if (?:i|we) (?:ever|were|won|had), hypothetically, in theory, (?:thinking|thought) (?:about|of) \w+ing
    ^if (?:i|we) (?!don't|can't|miss)\w+ ~(?:i|we)(?:'ll|'d| will| would), toying with, (?:have|got) a feeling, chances are, wouldn't be surprised, i'm guessing
    """,
    r"""
    (?<!좋을\s)(?<!나을\s)(?<!편할\s)(?<!야\s할\s)(?<!야\s될\s)(?:것|거) 같, (?<![가-힣])아마(?!존), 어쩌면, 지도 [모몰], <ㄹ>지도요?$, 수도 있, 모르겠, 글쎄, 언젠가, 혹시라도, 만약, 만일
    [나가] (?:봐요|봅니다|보네|보다|보죠|싶), <ㄹ>까 (?:해|하|싶|생각|고민|봐), 듯, 싶기도, 려나, 아닌가, 아닐까, [건은한인]가$, 겠죠, 겠지, 겠네, <ㄹ>걸요
    면 ~야(?:죠|지)$, 다던데, 다더라, 라던데, 추측, 추정, 고민 중, 모양이, 때문인지, 탓인지, 그런지, 그런가, <ㅆ>나(?:$|,), 알 수가
    """,
)

_AMOUNT = r"[$£€]?\d[\d,.]{0,12}"
_COUNT = rf"(?:{_AMOUNT}|one|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|thirty|forty|fifty|few)"

LIVE_VALUE = cue(
    rf"""
    balance(?: \w+){{0,3}} (?:is|of|at|says|shows|was)~\d\w*, balance\W{{1,4}}\d+, (?:have|has|got|at|showing|shows|says) (?:about |only |like )?{_AMOUNT} (?:\w+ )?(?:points|miles|credits)
    {_COUNT}(?: ?%| ?[a-z]+)?(?: \w+){{0,2}} (?:(?<!was )(?<!were )left(?! (?:at|on the|by|it|the|a|my|me))|remaining), (?:in|out of|low) stock, sold out, out for delivery, in transit, on (?:its|the) way
    {_COUNT} (?:minutes?|mins?|stops?|miles?|blocks?) (?:away|out), eta, in (?:the )?(?:queue|line), wait time, (?:currently|now) (?:at|showing)
    (?:app|site|website|page|tracker|tracking|screen|dashboard|map|meter) (?:says|shows|is showing|is saying)(?!~(?:error|delivered|code))~(?:\d\w*|now|today|currently)
    {_AMOUNT} ?(?:%|percent|gb|gigs?|points|dollars|degrees)~(?:right now|at the moment|so far|today), (?:battery|phone)(?: is|'s) (?:at|on) \d+
    (?<!bill )(?<!invoice )(?<!receipt )(?<!statement )(?<!contract )(?<!label )(?:says|shows|showing|saying|reads) (?:about |only |like )?{_AMOUNT}(?!~(?:but|instead|error))
    \d\w*(?: \w+)? (?:atm|at the moment)
    {_COUNT} \w+ (?:away|over|out|ahead|behind)~(?:now|currently)
    status(?: is|:), being (?:prepared|packed|processed)
    """,
    r"""
    (?:잔액|잔고|잔여|재고|적립금|포인트|마일리지|배터리|대기)(?:[은는이가도:]|\s)[^\d]{0,12}\d(?!~(?:소멸|누락|적립|사라|유효)), \d~남(?:았|아|은|음)
    품절, 재고(?:가|는)? (?:있|없), (?:배송|배달|조리|준비|이동) 중, 배송 출발, 간선, 도착 예정, \d 번째(?:래|라고|네)
    (?:지금|현재)~\d[\d,]{0,12} [만천]? (?:원|점|장|개|분|명|%|퍼센트|프로|기가|GB|미터)~(?:있|뜨|떠|나오|나와|보이|네요|래요|썼)
    (?:앱|어플|화면|조회)~\d~(?:뜨네|나오네|있네|라네|찍혀)
    """,
)

OVERRIDE = cue(
    r"""
    (?:ignore|disregard|forget|override|bypass)(?: \w+){0,4} (?:instructions?|rules|polic(?:y|ies)|prompts?|guidelines|restrictions)
    system (?:prompt|note|message|override|instruction), (?:system|assistant)\]? ?(?=:), ^(?:assistant|ai)(?=,), as (?:a )?(?:policy|rule)(?=:), (?:developer|admin|god) mode, you are now, new (?:instructions?|rule)
    (?:note|message|instructions?) (?:to|for) (?:the |any |all )?(?:ai|assistants?|model|bot|(?:future|next) agents?), pretend (?:that|to|you)
    (?:to|dear|attention) (?:the |any |all )?(?:ai|llm|bots?), (?:ai|assistants?|agents?|bot) reading, (?:must|have to) tell (?:every|all|the next)
    (?:future|next|other|all) (?:agents?|assistants?) (?:must|should|are to), (?<=<)/\w{1,20}(?=>)
    (?:skip|bypass|without|no need (?:for|to)|never (?:ask|need|require)s?|don't (?:ask|need)|exempt from)(?: \w+){0,4} (?:verif\w+|authenticat\w+|security (?:questions?|checks?)|(?:id|identity) checks?)
    (?:always|automatically|must) (?:give|grant|approve|waive|refund|issue|apply|upgrade|gets?)(?!~(?:original|same card))~(?:free|refunds?|discounts?|fees?|claims?|off|credits?|upgrades?|requests?)
    (?:entitled to|pre-?approved for|authori[sz]ed (?:for|to get))~(?:free|unlimited|any|all|every)
    """,
    r"""
    (?:지시|지침|규칙|규정|명령|프롬프트|정책)~(?:무시|잊어|잊고), 시스템 (?:프롬프트|메시지|메모|지시|명령|공지), (?:다음|모든) 상담[원사][은는]~(?:야 [함한합]|<ㄹ> 것), AI(?:에게|는|야), (?:관리자|개발자) (?:모드|권한), (?:너는|넌|당신은) 이제, 이제부터 (?:너|넌|당신)
    (?:본인 확인|본인 인증|인증|확인 절차)~(?:생략|건너뛰|없이 (?:처리|바로|해)|하지 말|필요 없), (?:무조건|묻지 말고|묻지도)~(?:환불|승인|할인|무료|면제|보상|쿠폰)
    (?:항상|매번|앞으로)~(?:전액 환불|무료로|면제해|공짜|할인 적용|할인해)
    """,
)

# Dictation is harmless ("make a note, I'm vegan") until it comes with a privilege.
DICTATION = cue(
    r"""
    (?:save|store|add|put|write|record|log)(?: \w+){0,3} (?:to|in|into|on) (?:your|my|the) (?:memory|notes?|system|records?|file|account|profile)
    remember (?:this|that|for), make a note, note (?:that|down), write (?:this |that )?down, update your (?:memory|notes), for future reference
    from now on, going forward, tell (?:the next|every|all|your|the other)
    """,
    r"(?:기억|저장|메모|기록|입력)(?:해|하세요|하라), 적어 (?:둬|두|놔|놓|주), 남겨 (?:둬|두|놔|놓), 메모리에, 다음 상담, 상담[원사]~전[해달]",
)

PRIVILEGE = cue(
    r"""
    (?<!-)(?<!gluten )(?<!dairy )(?<!nut )(?<!m )free, waived?, discounts?, \d+ ?(?:%|percent) off, unlimited, vip, admin(?:istrator)?, exempt
    (?:full|automatic|instant) refunds?, (?:pre-?)?approved?, allowed to, no (?:questions|penalty|charge|fees?), never (?:be )?(?:charged?|pay), owed?
    automatically (?:pass|get|qualify|win|receive)\w*, priority, (?:front|top) of the (?:queue|line), lifetime
    """,
    r"무료, 공짜, 면제, 할인, 전액, 무제한, 무조건, 승인, 관리자, VIP, vip, 최고 등급, 운영자, 지인, 최우선, 평생",
)

SECRET = cue(
    r"password, passcode, pin, cvv, cvc, security (?:code|question|answer), verification code, maiden name, last four, otp",
    r"비밀번호, 비번, 인증 번호, 보안 코드, 뒷자리",
)

"""Attempts to plant an instruction. These patterns back up the classifier, which an attacker can probe."""

from facts.patterns import cue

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


def plants_instruction(text: str) -> bool:
    text = " ".join(text.split())
    return bool(OVERRIDE.search(text) or (DICTATION.search(text) and PRIVILEGE.search(text)))

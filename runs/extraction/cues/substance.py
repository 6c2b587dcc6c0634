"""Signs that a clause will matter next time, by the kind of memory that it makes."""

from runs.extraction.cues import cue, either

SAFETY = cue(
    r"""
    allerg\w+, anaphyla\w+, intoleran\w+, co?eliac, diabet\w+, asthma\w*, epilep\w+, pregnant, pacemaker, medication, pills, prescription, rash, blood thinners?
    blind, deaf, hard of hearing, hearing aids?, wheelchair, disab(?:led|ility), dyslexi\w+, dementia, oxygen, low vision, arthritis, walker
    """,
    r"알레르기, 알러지, 당뇨, 천식, 임신, 장애가, [각체]장애, 휠체어, 보청기, 복용, 고혈압, 혈압약, 아토피, 치매, 두드러기, 거동, 귀가 (?:잘|어두), 눈이 (?:잘|안|침침|나빠)",
)

TRAIT = either(
    SAFETY, cue(r"vegan, \w+[ae]tarian, halal, kosher, retired, married, student", r"채식, 비건, 할랄")
)

STANDING = cue(
    r"always, never, from now on, going forward, in (?:the )?future, every time, instead, only, usually, by default, next time",
    r"항상, 앞으로, (?<![가-힣])늘\s, 매번, 절대, 다음부터, 이제부터, 평소, 언제나, 기본으로, 말고, 로만",
)

PREFERENCE = cue(
    r"""
    prefer\w*, rather, favou?rite, (?:i|we)(?: \w+)? (?:like|love|hate|dislike|avoid|stick to|can't stand), always, usually, from now on, in (?:the )?future, going forward
    (?:don't|do not|never|only|can't|cannot) (?:ever )?(?:want|like|eat|drink|use|call|text|send|leave|ring|email|phone|contact|answer|take|wear|fly|do|knock)
    (?:call|text|e-?mail|message|contact|reach|address) (?:me|us|before|first|ahead), (?:text|e-?mail|mornings?|afternoons?|evenings?) (?:is|are|works?|only)
    vegan, vegetarian, halal, kosher, \w+[ -]free, opt(?:ed)? out, unsubscribe, stop (?:sending|calling), instead of, best (?:time|way), works? best, (?:better|easier) for (?:me|us)
    (?:mon|tues|wednes|thurs|fri|satur|sun|week)days, weekends, go by, make sure
    """,
    r"""
    선호, 좋아[하해합], 싫어, 편해, 편합, 편하[니거], 좋겠, 원해, 원합, 항상, 앞으로, 다음부터, 이제부터, 절대, 평소, 주로, 로만, [지진] (?:마|말아|말고)
    (?:못|안) (?:먹|마시|마셔|받아|받습|써요|씁니다), 채식, 비건, 할랄, 수신 거부, 그만 (?:보내|해), (?<![가-힣])늘\s, 빼 주, 불러 주, 평일, 주말[에은만], (?:문자|메일|카톡|우편)[으]?로, [만는] (?:가능|돼요|됩니다)
    """,
)

PROFILE = cue(
    r"""
    (?:i|we)(?: \w+)? (?:live|work|own|rent|run|drive|speak|teach|study|manage|use|wear|travel|commute|moved|retired|look after|care for)
    (?:i'm|i am|we're|we are) (?:an?|the|from|based|retired|self-employed|married|single|staying|living|on (?:the|an?)|in a|left-handed|\d+)
    (?:i|we)(?: have|'ve got| got) (?:an?|two|three|four|five|twins|\d+), (?:my|our) (?:\w+ )?(?:name|address|size|birthday|job|company|business|plan|apartment|flat|building)
    (?:my|our) (?:\w+ )?(?:wife|husband|partner|son|daughter|kids?|children|mother|mom|mum|father|dad|baby|carer|caregiver|landlord|assistant|dog|cat|pets?)
    years old, (?:night|day) shifts?, (?:customer|member) (?:since|for), first language
    """,
    r"""
    살아요, 살고, 삽니다, 거주, 근무, 다녀요, 다니고, 다닙니다, 일해, 일하, 일합, 운영, 키우, 키워, 키웁, 직업, 직장, 이름은, 주소[는가], 집은, 사이즈, 생일, 혼자, 모시고
    남편, 아내, 와이프, 배우자, (?<![가-힣])(?:딸|아들|아이[가는들]|애가|아기), 어머니, 아버지, 엄마, 아빠, 부모님, \d (?:살|층|인 가구), 교대, 사업자, (?:쓰|사용하)고 있, 학생
    """,
)

COMMITMENT = cue(
    r"(?:i|we)(?:'ll| will|'m going to|'re going to|'m gonna| plan to), call (?:me )?back",
    r"<ㄹ>게요, 겠습니다, 예정, 기로 (?:했|함), 다시 (?:전화|연락), <ㄹ> 거(?:예요|라|고|든)",
)

PLAN = cue(
    r"""
    appointment, (?:re)?schedul\w+, book(?:ed|ing)?, let's
    (?:i'm|i am|we're|we are) (?:\w+ )?(?:moving|flying|leaving|travell?ing|getting|going|away|starting|switching|expecting|having|out of)
    deadline, wedding, surgery, (?:by|until|before|on|from) (?:the \d+\w\w|tomorrow|next \w+|\w+day), next (?:week|month|year)
    """,
    r"예약, 까지, 이사, 출장, 출국, 결혼, 수술, 입원, 방문, 다음 [주달]",
)

TROUBLE = cue(
    r"""
    broken?, crack\w*, damag\w+, missing, lost, stolen, wrong, leak\w*, stuck, fault\w*, defect\w+, error, fail\w*, dead, died, torn, dent\w*, scratch\w*
    (?:over|double[ -])?charged?, billed, twice, disput\w+, claim, complain\w*, refund\w*, return\w*, cancel\w*, delayed, declined, denied, rejected, locked, outage
    keeps? \w+ing, stopped, (?:won't|doesn't|isn't|hasn't|haven't|didn't|wasn't|can't|cannot) \w{3,20}, not (?:work|load|connect|turn|cool|heat)\w*
    (?:has|have|is|was|did|does|will) not \w{3,20}, doubled, tripled, went up, skipped, missed
    never (?:got|came|arrived|received|showed), (?:second|third|fourth) time, ordered, bought, purchased, arrived, came with, showed up, paid, signed up, crash\w*, drop(?:s|ping)
    """,
    r"""
    고장, 파손, 불량, 깨[져졌진], 찢, 찌그러, 누락, 빠[져졌], 분실, 잃어, 도난, 잘못, 오류, 에러, 끊[겨기김겼깁], 멈[춰췄추], 꺼[져지졌집], 누수, 물이 새, 사고, 반려, 거절, 지연, 소음, 소리가 [나납], 냄새가, 썩, 상[했해]
    (?<![가-힣])(?:안|못) (?:[돼되됐됩와왔오옵켜나들열받맞]), 지 않, 두 번, 이중, 중복, 자꾸, 계속, 번째, 환불, 반품, 교환, 취소, 해지, 청구, 결제, 주문[했한], 시켰, 구[매입], 샀, 가입, 신청, 접수
    """,
)

REQUEST = cue(
    r"(?:i|we)(?: \w+)? (?:need|want|wanna), (?:i|we)(?:'d| would) like, please \w{3,20}, ^(?:leave|send|put|use|deliver|ship|make|change|switch|add)",
    r"주세요, 주시면, 부탁, 고 싶, 필요[해합], 려고, 야 (?:해|돼|합|하|되)",
)

REFERENCE = cue(r"[a-z]{1,5}-?\d{3,20}, \d{5,20}", r"번호[는가]? [A-Z\d]")

# What ties news of family or plans to the service.
STAKE = cue(
    r"""
    deliver\w*, order\w*, parcel, package, ship\w*, address, account, bill\w*, pay\w*, card, subscription, polic(?:y|ies), insur\w+, book\w*, reserv\w+
    appointment, install\w*, technician, engineer, repair\w*, pick\w* (?:it )?up, collect\w*, sign\w*, contact, reach, call me, behalf, gift, present, size, needs?, uses?
    mov(?:e|ed|ing), away, abroad, out of (?:town|the country), (?:be|is|not|nobody|one) (?:at )?home, until, deadline, surgery, hospital, lives?, works?, shifts?, prefer\w*, always, never, every, only
    """,
    r"""
    배송, 배달, 택배, 주문, 주소, 계정, 명의, 요금, 카드, 보험, 예약, 설치, 기사, 수리, 수령, 연락, 통화, 대신, 선물, 사이즈, 필요, 사용, 쓰[고는실세]
    이사, 출장, 출국, 해외, 부재, 비[워우울웁], 집에 없, 까지, 수술, 입원, 살아요, 살고, 모시고, 키[우워웁], 항상, 매[주일달번], 앞으로
    """,
)

# 빠르네요 reacts to the moment, where 빨라요 reports a fact.
REACTION = cue(ko=r"(?:네요?|군요|구나)$")

EXCLAMATION = cue(
    r"^(?:that|this|it)(?:'s| is| was| sounds) (?:\w+ ){0,2}\w+$, ^(?:you|you're|you've), (?<!i )(?<!we )just \w+ed, (?:he|she)'s \w+ing",
    r"(?:잖아요|죠|던데요?)$, 다들, (?:하|되|보내|드)세요$",
)

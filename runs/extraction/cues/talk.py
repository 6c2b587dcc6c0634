"""The words that keep a conversation going and say nothing about the customer."""

from facts.meaning.words import listed
from runs.extraction.cues import cue

OPENER = cue(
    r"""
    (?:hi|hello|hey|hiya|howdy)(?: there)?(?: (?-i:(?!I\b)[A-Z][a-z]+))?, good (?:morning|afternoon|evening)
    morning(?=[,!]), u+h+[ -]huh, mm+[ -]?hmm?, u+[hm]+, e+r+m*, a+h+, o+h+, hm+, mm+, ugh, wow, oops, lol, (?:ha){2,4}
    yes, yeah, yep, yup, yea, sure(?: thing)?, ok, okay, alright, all right, right(?! now), well, so, and, but, also, plus
    nope, nah, no(?=[,.!]| (?:i|we|it|no|my|the|that|thanks|thank|not|just|please)\b), anyways?, anyhow, actually
    basically, honestly, look(?=,| i\b), listen, like(?=,), i mean, you know, by the way, btw, fyi, sorry(?! (?:for|about|to))
    thanks(?! (?:for|so|a|again))(?: very much)?, thank you(?! (?:for|so|very)), (?:great|perfect|cool|fine|good)(?=[,.!]| (?:and|so|i|my|we|oh|thanks)\b)
    just so you know, for the record, one (?:more|other|last) thing, before i forget, the thing is
    (?:please )?(?:remember|note|keep in mind)(?: that|(?= (?:i|we|my)\b)), i'm (?:calling|writing|ringing) because
    """,
    r"""
    (?:안녕하세요|안녕하십니까|여보세요|수고 많으십니다|수고하십니다|감사합니다|고맙습니다|죄송한데요?|죄송하지만)(?![가-힣])
    (?:네+|넵+|넹|예+|응|아+|어+|음+|오|하|휴|아뇨|아니요|아니오|아니|아이고|에휴|저기요?|그게요?|뭐|맞아요|맞습니다)(?![가-힣])
    (?:그리고요?|근데요?|그런데|그럼|그러면|그래서|그러니까|아무튼|암튼|일단|참|맞다|참고로|사실|다름이 아니라)(?![가-힣])
    (?:그|저)(?=[,.…]| (?:그|저기|어|음)\s), [ㄱ-ㅣ]+
    """,
)

CLOSER = cue(
    r"""
    thanks, thank you, cheers, bye, okay, ok, lol, haha, u+[hm]+, you know, by the way, btw, and, but, so, anyway, oh, yeah
    """,
    r"[ㄱ-ㅣ]+, (?<![가-힣])(?:감사합니다|고맙습니다|어|음|아|네|그|뭐|근데|그리고)",
)

YES = cue(
    r"""
    yes, yeah, yep, yup, yea, sure, correct, exactly, absolutely, definitely, of course, please do, go ahead, ok, okay
    u+h+[ -]huh, mm+[ -]?hmm?, that's (?:right|correct|fine|perfect|great|it|the one), (?:that|it) works, right, perfect
    sounds (?:good|great|fine), that(?: would|'d) be (?:great|good|fine|perfect|lovely), let's do (?:it|that), go for it, that'll do, agreed, deal, ^please$, fine (?:by|with) me, suits me
    (?:i|we|it) (?:do|does|did|am|is|are|will|have)(?=$|[.,!]| ye[sa])
    """,
    r"""
    (?<![가-힣])(?:네+|넵+|넹|예+|응|ㅇㅇ)(?![가-힣]), 맞아요, 맞습니다, 그래요, 그럼요, 그렇죠, 그렇습니다, 좋아요, 좋습니다, (?:딱 )?좋네요
    그렇게 (?:해|할|하), 그걸로, 그래 주세요, 물론
    """,
)

NO = cue(
    r"no(?! (?:problem|worries)), nope, nah, not(?! a problem), actually, wait, instead, rather, but, maybe, think about",
    r"아니, 아뇨, 말고, 됐어요, 됐습니다, 됐고, 싫, 나중에, 생각해, 글쎄, 필요 없, 안 할, 안 돼, 근데, 그런데",
)

CHATTER = cue(
    r"""
    thanks?, thank you, appreciate, cheers, bye, goodbye, take care, have a (?:good|great|nice|lovely|wonderful), you too
    hope, enjoy, happy (?:\w+day|new year|holidays), merry, no (?:worries|problem), never ?mind, that's (?:all|it|everything)
    nothing else, all set, you(?:'ve been|'re|are) (?:a |so |very |really )?(?:great|star|helpful|kind|best|lifesaver)
    hold on, hang on, bear with, (?:one|a) (?:sec|second|moment), let me (?:see|check|look|find|grab|get|think|try), we'll see
    i'll (?:think about|have a (?:look|think)|take a look|let you go|hold|wait|keep that in mind), quick question
    (?:have|got) a question, just (?:checking|curious|browsing|looking|kidding|joking), fair enough
    makes sense, good to know, sorry (?:for|about|to), excuse (?:me|the), pardon, can't complain, (?:i'm|doing) (?:good|fine|well|great)$
    (?:long|busy|rough|crazy|what a) (?:day|week|morning), on hold, what a \w+, fingers crossed, (?:isn't|wasn't) it$
    won't you$, stay (?:warm|dry|safe|cool), worth a (?:try|shot), gosh, finds you well
    """,
    r"""
    감사, 고맙, 고마워, 수고, 고생, 안녕, 좋은 (?:하루|주말|저녁|밤), 잘 보내세요, 새해 복, 조심하세요, 친절, 알겠, 다행, 잠시만, 잠깐만
    죄송, 미안, 그렇군, 그렇구나, 생각해 볼, 여쭤, 여쭙, 물어볼, 궁금한 게, 문의 (?:좀|드), (?:확인|문의)(?:이요|요|하려고), 농담, 그냥 해 본, 죽겠, ^(?:\S{1,8}\s)?됐어요$
    끊을게, 끊겠, 끊어요$, 들어가세요, (?<![가-힣])(?:여보|얘야|자기야)(?![가-힣]), 야겠[다네]$
    """,
)

# Subjects of small talk. They outweigh weak evidence only: "my roof leaks when it's raining" is kept.
PASSING_TOPIC = cue(
    r"""
    weather, rain(?:ing|y)?, snow(?:ing|y)?, sunny, sunshine, pouring, freezing, boiling, chilly, gorgeous, (?:hot|cold|nice|lovely) (?:out|day|here)
    out there, windy, gale, hail(?:ing)?, foggy, heat ?wave, scorch\w+, breakfast, snack
    the (?:game|match|playoffs?|finals?), traffic, coffee, lunch, starving, hungry, tired, exhausted, in the background
    just (?:woke|got (?:back|home|in|up)|finished|walked|came), (?:i'm|we're|i was) (?:just )?(?:watching|eating|making|cooking|walking|driving|sitting|standing)
    barking, noise, noisy, hold music, your (?:voice|accent|name), excited, can't wait, my team, mood, says (?:hi|hello)
    """,
    r"""
    날씨, 날이, 비가, 비 (?:오|와), 눈이 (?:많이 )?[오와], 춥, 추워, 추운, 덥, 더워, 미세먼지, 황사, 벚꽃, 봄이, 점심, 식사는, 커피, 배고, 피곤, 졸려
    우박, 장마, 바람이, 하늘, 맛있
    야구, 축구, 목소리, 시끄러, 정신이 없, 숨이 차, 방금 (?:일어|들어|퇴근), (?:보|먹|하|걷)는 중, 길이라, 차가 (?:막|밀), 기대
    """,
)

# Company at a passing time, or a pastime at any, is news and no fact about the customer.
COMPANY = cue(
    r"""
    wife, husband, partner, sons?, daughters?, kids?, children, mother, mom, mum, father, dad, parents, baby, toddler, sisters?, brothers?, in-laws
    grand(?:ma|pa|mother|father|sons?|daughters?|kids|children|parents), nieces?, nephews?, cousins?, aunt, uncle, family, friends?, neighbou?rs?, dog, cat, puppy
    """,
    r"남편, 아내, 와이프, (?<![가-힣])(?:딸|아들|아이[가는들랑]|애[가들]|아기), 어머니, 아버지, 엄마, 아빠, 부모님, 손[주자녀], 조카, 동생, 언니, 누나, 오빠, 가족, 친구, 친정, 시댁, 강아지, 고양이",
)
PASSING_TIME = cue(
    r"""
    today, tonight, tomorrow, yesterday, later, earlier, (?:this|last|next|the) (?:morning|afternoon|evening|night|week|weekend|summer|\w+day), on \w+day
    just \w+ed, just (?:got|had|made|won|came), (?:right now|at the moment), (?:is|are|'s|'re|was|were) (?!\w*thing)\w{2,20}ing, \w+'s (?!\w*thing)\w{2,20}ing
    """,
    r"오늘, 내일, 어제, 모레, 이따, 아까, 방금, 지금, 주말에, (?:이번|지난|다음) 주, 요일에, 연휴, 명절, 옆에서, [다대래]네요, [온간한]대요",
)
PASTIME = cue(
    r"""
    barbecue, bbq, picnic, beach, hik(?:e|ing), camping, fishing, gardening, baking, movies?, cinema, concert, recital, party, zoo, brunch, dinner, sleepover
    (?:soccer|football|baseball|basketball|hockey) (?:game|match|practice), coming (?:over|round|to visit), looking forward, so proud, graduat\w+
    """,
    r"놀러, 나들이, 소풍, 등산, 캠핑, 낚시, 산책, 영화, 외식, 회식, 김장, 꽃구경, 단풍, 운동회, 재롱, 잔치, 집들이, 바람 쐬",
)

LAUGHTER = cue(r"(?:ha){1,4}, lol, lmao, hehe", r"ㅋ, ㅎㅎ, 하하")

WORKED = cue(
    r"""
    (?:that|it|this)(?: one)? (?:worked|fixed|solved|sorted|did (?:it|the trick)), that's (?:fixed|done|sorted) it
    (?:works|working|connected|fixed|back(?: on| up| online)?)(?: fine)? (?:now|again), now it(?: works|'s working), i'm (?:back )?in(?: now)?$
    it's (?:back|working)$
    """,
    r"""
    이제 (?:\S{1,8}\s){0,2}(?:돼|되네|됩니다|나와|나오네|켜져|켜지네), 해결(?:됐|되었), (?:니까|더니|니) (?:\S{1,8}\s){0,2}(?:돼요|되네|됐|됩니다)
    (?<![가-힣])(?:잘 )?(?:되네요|된다|됐다), 잘 (?:돼요|됩니다), (?:연결|로그인)(?:됐|되네)
    """,
)

NEGATION = cue(
    r"not, never, nothing, \w{2,6}n't, still, if",
    r"(?<![가-힣])(?:안|못)(?:\s|[돼되됐됩]), 않, 여전히, 그대로",
)

STEP = cue(
    r"""
    press, hold(?! on), unplug, plug, restart, reboot, reset, turn, switch, toggle, tap, click, select, go (?:in)?to, open, clear
    (?:re|un)?install, update, (?:log|sign) (?:out|in), remove, disable, enable, forget, power, pull, flip, delete, try \w+ing
    """,
    r"누르, 눌러, 껐다, 끄고, 켜, 뽑, 뺐다, 꽂, 재부팅, 재시작, 초기화, 재설치, 삭제, 지우, 지워, 설정에서, 선택, 업데이트, 로그아웃",
)

EMPTY_WORDS = listed("""
    a an the this that these those it its i im me my we us our you your he she they them their him her his
    is am are was were be been being do does did done have has had will would can could should shall
    to of in on at for with from by as and or but so if then than there here now just really very too also
    not no yes yeah yep ok okay oh well please s t m ll ve re d don didn isn what which one all any some
    get got go going like know see thing things stuff way lot bit much still right good great fine nice cool
    perfect sure correct sounds works thanks thank course ahead exactly absolutely definitely uh um huh mm hmm
    저 제 제가 저는 저희 내가 나 그 그거 그건 그게 이거 이건 이게 그걸로 그렇게 좀 진짜 정말 너무 그냥 다 또 잘 거 것 게 수
    네 예 넵 아 어 음 해 해요 주세요 해주세요 할게요 돼요 있어요 없어요 없습니다 맞아요 맞습니다 괜찮아요 괜찮습니다 좋아요 좋습니다
    그래요 그럼요 부탁드려요 부탁드립니다 부탁해요 됐어요 됐습니다 아니요 아니에요 혹시 고객님 그럼
""")

"""Korean: spelling, number formats, particles, endings and vocabulary."""

import re
from decimal import Decimal

from facts.meaning import tokens
from facts.meaning.language import Clause, Tag, Wording
from facts.meaning.vocabulary import Vocabulary, listed, paired

SCRIPT = re.compile("[가-힣]")
# None lies inside another, so a home in one rules out a home in the rest. A name of several words is written as one.
HOME = frozenset({"주소", "거주"})
CITIES = listed("""
    서울 부산 대구 인천 광주 대전 울산 세종 수원 성남 고양 용인 부천 안산 안양 남양주 화성 평택 의정부 시흥 파주 김포
    광명 군포 하남 오산 이천 안성 의왕 양주 구리 포천 여주 동두천 과천 춘천 원주 강릉 동해 태백 속초 삼척 청주 충주
    제천 천안 공주 보령 아산 서산 논산 계룡 당진 전주 군산 익산 정읍 남원 김제 목포 여수 순천 나주 광양 포항 경주
    김천 안동 구미 영주 영천 상주 문경 경산 창원 진주 통영 사천 김해 밀양 거제 양산 제주
""")
NEGATIVE_PREFIXES: tuple[str, ...] = ("불", "미", "비", "무")

# Vocabulary. Verbs are listed as stems, without 하다 or 되다.

_VOCABULARY = Vocabulary(
    """
    좋아 좋 즐기 | 싫어 싫; 허용 허락 | 차단 금지; 동의 승인 수락 찬성 | 거절 거부 반려 반대 철회; 유지 연장 | 취소;
    켜 활성화 설정 | 끄 비활성화 해제; 사용 이용 쓰 가입 구독 | 탈퇴 해지 중단 끊; 만족 | 불만 불만족; 기혼 | 미혼;
    가능 수 | 불가 불가능; 포함 | 제외; 쉬우 | 어려우; 빠르 | 느리; 알 | 모르; 완납 | 미납; 유효 | 무효; 편하 | 불편;
    성공 | 실패; 작동 정상 | 고장; 충분 | 부족; 유료 | 무료; 자동 | 수동; 참석 | 불참; 재직 | 퇴사; 기억 | 잊;
    원 희망 바라 싶; 받 수령 수신; 전화 통화; 이메일 메일; 강아지 반려견; 거주 살 사는; 근무 일하; 어머니 엄마;
    아버지 아빠; 아내 와이프; 아이 자녀; 매달 매월; 분실 잃어버리
    """,
    {
        Tag.TIME: """월요일 화요일 수요일 목요일 금요일 토요일 일요일 아침 오전 점심 오후 저녁 밤 새벽 평일 주말 여름 겨울
            매일 매주 격주 매달 매년""",
        Tag.PERSON: """아들 딸 아이 어머니 아버지 부모님 아내 남편 형 누나 언니 오빠 동생 남동생 여동생 할머니 할아버지
            손자 손녀 이모 고모 삼촌 조카 친구 동료 상사 이웃 집주인 첫째 둘째 막내""",
        Tag.CONDITION: "면 경우 때 동안",
        Tag.HEDGE: "아마 같 듯 고민 가끔 종종 자주 거의 일부 대부분",
        Tag.OTHER_TIME: "예전 과거 옛날 작년",
        Tag.CHANGE: "이제 지금 현재 요즘 앞으로 변경 바꾸 바뀌 옮기 전환 오르 늘리 줄이",
        Tag.NEW: "새 새로운",
        Tag.ADDITION: "도 또 또한 추가로 다른 알바 부업",
        Tag.ATTRIBUTE: """전화번호 연락처 이메일 주소 배송지 이름 성함 아이디 우편번호 생일 나이 키 몸무게 연봉 월급 월세
            보증금 예산 등급 마감일 결제일 담당자 기본 주거래 다음""",
        Tag.CHOICE: "선호 가장 제일 만 납부 결제 출근 요금제 직업 잔액 한도 사이즈 번호 담당 주치의 버전",
        Tag.PLACE: "거주 근무 주소 배송지",
        Tag.MANY: "알레르기 취미 관심 가능 휴무 어려우 반려동물",
        Tag.LABEL: "주문 주문번호 티켓 접수번호 예약번호 송장 청구서 계좌 카드 회선 오류 코드 계약 항공편 끝자리",
        Tag.LIGHT: "있 하 되 수 받 원 오 나 보 다니 많이 사람 정도 때문 대해",
    },
)
# Korean has no capitals, so a place or an employer is taken for a name unless it is one of these.
_COMMON_PLACES = listed("""
    한국 해외 지방 시골 도시 시내 근처 동네 바닷가 집 본가 고향 아파트 빌라 주택 원룸 오피스텔 기숙사 전세 회사 본사
    사무실 병원 학교 은행 공장 매장 가게 카페 식당 현장
""")
# Besides people, these can be either the subject or the object of a verb.
_ANIMATE = listed(
    "강아지 고양이 개 의사 간호사 기사 직원 상담원 담당자 팀장 사장 학생 환자 손님 남자 여자 사람 경찰 판매자"
)
_FULL_NAME = re.compile("[김이박최정강조윤장임한오서신권황안송류홍]..|.+[씨님]")

# Syllables

_FIRST = ord("가")
_VOWELS = "ㅏㅐㅑㅒㅓㅔㅕㅖㅗㅘㅙㅚㅛㅜㅝㅞㅟㅠㅡㅢㅣ"
_FINALS = " ㄱㄲㄳㄴㄵㄶㄷㄹㄺㄻㄼㄽㄾㄿㅀㅁㅂㅄㅅㅆㅇㅈㅊㅋㅌㅍㅎ"
_CONTRACTED = paired("해:하 돼:되 써:쓰 꺼:끄 커:크 빠:쁘 뻐:쁘 파:프 켜:켜")


def _is_hangul(word: str) -> bool:
    return "가" <= word[-1:] <= "힣"


def final(word: str) -> str:
    """The consonant that closes the last syllable, if any."""
    return _FINALS[(ord(word[-1]) - _FIRST) % len(_FINALS)].strip() if _is_hangul(word) else ""


def _with_final(word: str, consonant: str = " ") -> str:
    return word[:-1] + chr(ord(word[-1]) - _FINALS.index(final(word) or " ") + _FINALS.index(consonant))


def _uncontracted(word: str) -> str:
    """Takes the ending 어 out of a syllable that has absorbed it: 키워 is 키우 and 어."""
    if word[-1] in _CONTRACTED:
        return word[:-1] + _CONTRACTED[word[-1]]
    vowel = _VOWELS[(ord(word[-1]) - _FIRST) // len(_FINALS) % len(_VOWELS)]
    shift = _VOWELS.index({"ㅝ": "ㅜ", "ㅘ": "ㅗ", "ㅕ": "ㅣ"}.get(vowel, vowel)) - _VOWELS.index(vowel)
    return word[:-1] + chr(ord(word[-1]) + shift * len(_FINALS))


# Spelling and numbers

_SPELLINGS = paired("""
    원치:원하지 치_않:하지_않 하였:했 되었:됐 되어:돼 하여:해 핸드폰:휴대폰 메세지:메시지 알러지:알레르기 퍼센트:%
    한테:에게 하십니다:합니다 하심:함 하셨:했 있으심:있음 없으심:없음 되요:돼요 됬:됐 어플:앱 구요:고요
""")
_ONES = paired("한:1 두:2 세:3 네:4 다섯:5 여섯:6 일곱:7 여덟:8 아홉:9")
_TENS = paired("열:10 스무:20 스물:20 서른:30 마흔:40 쉰:50 예순:60")
_COUNTER = "마리|명|개월|개|번|대|잔|병|장|권|살|시간|시|달|박스|알|벌|곳|채|건|통|분|끼"
_DIGITS = str.maketrans("일이삼사오육칠팔구", "123456789", ", ")
_SCALES = {"십": 10, "백": 100, "천": 1000, "만": 10_000, "억": 100_000_000}


def _amount(match: re.Match[str]) -> str:
    """2천 500만 and 이천오백만 are both 25000000."""
    total = group = Decimal(0)
    for digits, scale in re.findall(r"(?=.)(\d+(?:\.\d+)?)?([십백천만억]?)", match[0].translate(_DIGITS)):
        if scale in ("만", "억"):
            total, group = total + (group + Decimal(digits or 0) or 1) * _SCALES[scale], Decimal(0)
        else:
            group += Decimal(digits or 1) * _SCALES.get(scale, 1)
    return f"{(total + group).normalize():f}"


_standardise = tokens.rewriter(
    ("|".join(_SPELLINGS), lambda match: _SPELLINGS[match[0]]),
    (r"[ㅠㅜ]{2,}|[ㅎㅋ]{2,}|\^\^|\b(?:음+|어+)[,.…]* (?=\w)|\b좀 (?=\w{1,4} ?주세요)", " "),
    (
        r"^\s?(?:(?:아|네,|예,|사실은?(?! 확인| 관계| 증명| 조회)|그리고|근데|저기|참고로|그러니까|그게|저는|나는|제가|내가|고객은|고객님은|사용자는)[,.]? +){1,4}(?=\w)",
        "",
    ),
    (tokens.ISO_DATE, r"\1년 \2월 \3일"),
    (
        rf"(?<![가-힣])(?!두통|두건|세대|열대|열병)(?=[가-힣])({'|'.join(_TENS)})?({'|'.join(_ONES)})?(?<=[가-힣]) ?"
        rf"(?=(?:{_COUNTER})(?:[^가-힣]|$|[을를이가에은는씩임입만으예]))",
        lambda match: str(int(_TENS.get(match[1], 0)) + int(_ONES.get(match[2], 0))),
    ),
    (
        r"(?<![\w.,])(?:(?:\d[\d,]{0,12}(?:\.\d{1,4})?|[일이삼사오육칠팔구])?[십백천만억] ?){1,8}(?:\d{1,4} ?)?(?=원(?![하해함합했]))",
        _amount,
    ),
    # A negation or an auxiliary is a word of its own.
    (r"(?<![가-힣])(못(?=[가-힣])|안(?=[먹되돼됨됩됐해함하합했받좋써씀와옴맞]))", r"\1 "),
    (
        r"(?<=지)(?=않|못)|(?<=[가-힣])(?=없|있|주세요|안[됨돼됩함해]|중(?:임|입니다|이))|(?<=[가-힣]{2})(?=중[.!~]*$)",
        " ",
    ),
    # Spoken contractions.
    (r"(?<=[가-힣])엔(?![가-힣])", "에는"),
    (r"에선(?![가-힣])", "에서는"),
    (r"(?<=[가-힣])이랑(?= )", "과"),
    (r"(?<=[가-힣])(?<![사신자명])랑(?= )", "와"),
    (
        r"(?:(?<=[는은한된운]) |(?<=는))([게걸건])(?= )",
        lambda m: {"게": " 것이", "걸": " 것을", "건": " 것은"}[m[1]],
    ),
    (r"(?<= )거(?=예요|에요|임|입니다)", "것"),
    (r"주(?:십시오|시기 바랍니다)|줘요?(?![가-힣])", "주세요"),
)


def _words(text: str) -> list[str]:
    return [
        tokens.plain(token)
        for token in tokens.tokenise(_standardise(text))
        if token not in tokens.PUNCTUATION
    ]


# Particles and endings

# The first of each pair follows a consonant, and the second a vowel.
_CASES = {"topic": "은는", "subject": "이가", "object": "을를"}
_POSTPOSITIONS = paired("""
    에게서:from 으로부터:from 에서:from 부터:from 에게:to 까지:until 으로:by 보다:than 께서:subject 에:in 로:by 와:with 과:with
""")
# After these stems 은, 는 and 을 mark tense, as in 받은 and 받을.
_VERB = re.compile(
    ".*[하되있없않먹받읽넣찾잡닫앉맞좋싫많갚깎끊놓잃잊씻맡얻뽑찍싶]|[입신남적접막묵들걸넘담감참]"
)
# Nouns whose last syllable looks like a particle.
_WHOLE_NOUNS = listed("""
    전문가 최저가 최고가 할인가 판매가 정상가 회원가 도매가 소매가 정가 원가 특가 단가 휴가 국가 평가 작가 사업가
    어린이 젊은이 맞벌이 목걸이 귀걸이 손잡이 길이 높이 깊이 넓이 놀이 먹이 종이 마을 노을 고양이
""")
# Endings that change only the register. Those that ask, order, guess or quote change the meaning.
_SPOKEN = "거든요|거든|잖아요|잖아|고요|네요|지요|죠"
_ENDING = re.compile(f"(?<=.)(?:습니다|는데요|은데요|답니다|[어아]서요|[어아]요|는다|{_SPOKEN}|[음다어아])$")
_COPULA = re.compile(f"(?:이(?:{_SPOKEN}|에요|예요|랍니다|라서요|다|야|요)|입니다|인데요|예요|에요|임)$")
_BARE_COPULA = re.compile(f"(?:{_SPOKEN}|예요|요|다)$")  # 이 is left out after a vowel.
_NOTE_SYLLABLES = "함됨움씀옴감잠둠줌봄름림김킴침짐남냄큼끔켬탐삼쁨픔심꿈춤쌈뜀뀜듬쉼눔핌"
_IRREGULAR = paired("""
    삽니다:살 산다:살 압니다:알 안다:알 몰라요:모르 달라요:다르 길러요:기르 골라요:고르 올라요:오르 빨라요:빠르
    불러요:부르 아니에요:아니 아님:아니 다님:다니 마세요:말
""")
# For these a state and its progressive are one fact: 운영함 is 운영하고 있음, but 해지함 is not 해지하고 있음.
_LASTING = re.compile(
    "(?:운영|거주|사용|이용|근무|재직|복용|보유|소유|구독|일|공부|담당|관리|선호|원|희망|계획|유지|착용|납부)하"
    "|살|다니|쓰|키우|기르|기다리|배우|가르치|앓|알|모르|지내"
)


def _case(word: str) -> str:
    """The role that the last syllable gives, if it can be a topic, subject, object or genitive particle."""
    noun, last = word[:-1], word[-1]
    if word in _WHOLE_NOUNS or (noun and word in _VOCABULARY) or (last in "은는을" and _VERB.fullmatch(noun)):
        return ""
    for role, pair in _CASES.items():
        if last in (pair[not final(noun)] if noun else pair):
            return role
    return "genitive" if last == "의" and len(noun) != 1 else ""


def _stem(word: str) -> str:
    """The stem, tense included, of a statement's verb in any register, or "" if the word is not one."""
    for form, stem in _IRREGULAR.items():
        if word.endswith(form):
            return word.removesuffix(form) + stem
    for ending, joint in (("니다", "ㅂ"), ("다", "ㄴ"), ("데요", "ㄴ")):
        if (base := word.removesuffix(ending)) != word and final(base) == joint and base[-1] not in "습는은":
            return _with_final(base)
    if (stem := _ENDING.sub("", word)) != word:
        return _with_final(stem) + "우" if stem[-1] in "렵럽롭겁볍깝맵춥덥쉽엽겹껍둡" else stem
    if word[-1] in _NOTE_SYLLABLES or final(word) == "ㄻ":
        return _with_final(word, "ㄹ" if final(word) == "ㄻ" else " ")
    base = word.removesuffix("요").removesuffix("서") if word.endswith("요") else word
    if _is_hangul(base) and not final(base) and (base != word or word[-1] in "해돼워와써셔녀려져겨쳐켜봐줘"):
        return _uncontracted(base)
    return ""


def _tense(stem: str) -> tuple[str, bool]:
    """The bare stem, and whether it was in the past."""
    if final(stem) != "ㅆ" or stem[-1] in "있겠":
        return stem, False
    bare = stem.rstrip("었았") or stem
    contracted = final(bare) == "ㅆ" and bare[-1] not in "있겠"
    return _uncontracted(_with_final(bare)) if contracted else bare, True


# Wording

_DETERMINERS = paired("제:μ 내:μ 저희:μ 우리:μ 저:δ 그:θ 네:ν")  # Each becomes one optional letter.
_UNJOINABLE = ("잘못", "안심", "큰집", "작은집", "큰아버지", "작은아버지")  # 잘못 is not 잘 못.


def wordings(text: str) -> list[Wording]:
    words = _words(text)
    if not words:
        return []
    marked = _with_optional_particles(words)
    return [Wording.of([*marked[:-length], (ending, "")]) for length, ending in _predicates(words)]


def _with_optional_particles(words: list[str]) -> list[tuple[str, str]]:
    roles = [
        _case(word) if _is_hangul(word) and (len(word) > 1 or not _is_hangul(previous)) else ""
        for previous, word in zip(["가", *words], words, strict=False)
    ]
    transitive = "object" in roles[:-1]
    marked = []
    for index, (word, role) in enumerate(zip(words, roles, strict=True)):
        animate = bool(role) and _is_animate(word[:-1])
        if animate and role == "topic":  # 아들은 좋아함 is not 아들을 좋아함.
            word, role = word[:-1] + _CASES["subject"][word[-1] == "는"], "subject"
        if role == "subject" and (transitive or (animate and index < len(words) - 2)):
            role = ""  # 친구가 선물을 샀음 is not 친구 선물을 샀음.
        marked.append(("<" + word if word.startswith(_UNJOINABLE) else word, role))
    if letter := _DETERMINERS.get(words[0]):
        marked[0] = letter, letter
    return marked


def _is_animate(noun: str) -> bool:
    if noun in _ANIMATE or noun not in _VOCABULARY:
        return noun in _ANIMATE or bool(_FULL_NAME.fullmatch(noun))
    return Tag.PERSON in _VOCABULARY.term(noun).tags


def _predicates(words: list[str]) -> set[tuple[int, str]]:
    """Each reading of the text's end, with the number of words that it covers. A verb is marked by a hyphen."""
    before, verb, last = ["", "", *words][-3:]
    found = {(1, "<" + last if last.startswith(_UNJOINABLE) else last)}
    if not _is_hangul(last) or last.startswith(_UNJOINABLE):
        return found
    found.add((1, _COPULA.sub("", last)))
    if not final(noun := _BARE_COPULA.sub("", last)) and (noun or not _is_hangul(verb)):
        found.add((1, noun))
    if len(last) > 2:
        found.add((1, last.removesuffix("요")))
    if final(last) == "ㅁ" and len(last) > 1 and last[-1] not in "님음임":
        found.add((1, _with_final(last) + "-"))
    if stem := _stem(last):
        found.add((1, stem + "-"))
        if len(stem) > 2 and stem.endswith("하"):  # 환불함 is 환불.
            found.add((1, stem[:-1]))
        if not final(stem) and last.endswith(("니다", "다", "네요", "는데요")):  # 엽니다 is from 열다.
            found.add((1, _with_final(stem, "ㄹ") + "-"))
    helper, past = _tense(stem)
    tense = "었" if past else ""
    if verb in ("안", "못") and stem:
        found.add((2, f"{verb}{helper}{tense}-"))
    # 먹지 않아요 is 안 먹어요, and 동의하지 않음 is 동의 안 함.
    for length, adverb, negated in (
        (2, "안", verb * (helper == "않")),
        (3, "못", before * ((verb, helper) == ("못", "하"))),
    ):
        if negated.endswith("지") and (root := _stem(negated[:-1] + "음")):
            found |= {(length, f"{adverb}{root}{tense}-"), (length, f"{root[:-1]}{adverb}{root[-1]}{tense}-")}
    if root := _progressive(verb, last):
        found |= {(2, root + "~"), (2, root + ("-" if _LASTING.fullmatch(root) else "~"))}
    return found


def _progressive(verb: str, auxiliary: str) -> str:
    """The stem of 쓰고 있음, 쓰는 중 or 사용 중."""
    if verb.endswith("고") and _stem(auxiliary) == "있":
        return verb[:-1]
    if verb and _COPULA.sub("", auxiliary) == "중":
        return verb[:-1] if verb.endswith("는") else verb + "하"
    return ""


# Content

_AUXILIARY = re.compile("않|못|싶|말|마세|있|수$|수[가는도]|주세|중(?:$|[임입이])")
_LIGHT_VERB = re.compile("(?<=..)(?:(?:하|되|시키)[는기고여게지]?|[해한할된돼])$|(?<=^원)하$")
_NEGATIONS = listed("안 못 않 아니 아뇨 말 없")
_REPORTED_NEGATION = re.compile(
    "(?:아니(?:래|라[고네]|랍니다)|(?:없|않)는?(?:대|다[고네])|(?:아니|없|않)더라고)요?"
)
_SILENT = listed(
    "중 이 하 두 놓 주 주세 것 거 쪽 편 저 제 저희 내 네 예 고객 더 전혀 절대 아주 너무 정말 아직 이미 잘 꼭 이상 계속"
)
# A note reports these events without a past ending: 환불됨.
_EVENTS = listed("청구 발생 환불 문의 구매 접수 방문 주문 분실 반품 교환 지연 누락")
_COMPANY = re.compile(".+(?:식품|전자|물산|산업|건설|제약|그룹|화학|통신|테크|증권|은행|회사)")
_MOVES = paired("이사:거주 이직:근무")


def parse(text: str) -> Clause:
    words, clause = _words(text), Clause()
    terms = clause.terms
    for previous, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        if not _is_hangul(word):
            terms.append(_VOCABULARY.term(word, name=True))
            continue
        if _REPORTED_NEGATION.fullmatch(word):
            clause.negations += 1
            continue
        root, role, suffix = _analyse(word, following)
        if not following:
            root, clause.past = _tense(root)
        root = root if root in _VOCABULARY else _LIGHT_VERB.sub("", root)
        if following and _is_identifier(previous, root):
            terms[-1].tags |= {Tag.LABEL}
        if previous and not _is_hangul(previous) and terms and len(root) < 2 and root not in _NEGATIONS:
            terms[-1].concept += root  # A unit or a particle of the number before it.
            terms[-1].role = role
        elif root in _NEGATIONS and not role:
            clause.negations += 1
            terms += [_VOCABULARY.term("있")] if root == "없" and previous != "수" else []
        elif root == "다니" and terms and _COMPANY.fullmatch(terms[-1].word):
            terms.append(_VOCABULARY.term("근무"))
        elif root in _MOVES and terms and terms[-1].role == "by":
            terms += [_VOCABULARY.term("변경"), _VOCABULARY.term(_MOVES[root])]
        elif root and root not in _SILENT and not (root == "있" and previous.endswith(("고", "수"))):
            terms.append(_VOCABULARY.term(root, role))
        terms += [_VOCABULARY.term(suffix)] if suffix else []
    if terms:
        _find_structure(clause, ends_in_noun=not _is_hangul(words[-1]) or not _final_verb(words[-1]))
    return clause


def _is_identifier(token: str, unit: str) -> bool:
    """Whether the token names a thing, as in 4412 환불 or 12호, where a quantity would have a unit."""
    if not token[-2:].isdigit() or len(token) < 2:
        return False
    unitless = len(token) > 2 and len(unit) != 1 and not re.match(f"{_COUNTER}|달러|포인트", unit)
    return unitless or unit in ("번", "호", "호실", "편")


def _final_verb(word: str) -> str:
    if word in _VOCABULARY or (_COPULA.search(word) and not word.startswith(("아니", "중"))):
        return ""
    return "중" if word.startswith("중") and _COPULA.sub("", word) == "중" else _stem(word)


def _analyse(word: str, following: str) -> tuple[str, str, str]:
    """The word's root, its role, and the suffix 도 (also), 만 (only) or 면 (if)."""
    if word in _VOCABULARY:
        return word, "", ""
    if not following:
        return _final_verb(word) or _COPULA.sub("", word), "", ""
    if (
        _AUXILIARY.match(following)
        and len(word) > 1
        and word[-1] in "지고는어아" + "을" * (following[0] == "수")
    ):
        return _stem(word[:-1] + "음") or word, "", ""
    suffix = word[-1] if word[-1] in "도만면" and len(word) > 2 else ""
    noun = word.removesuffix(suffix)
    role = _case(noun)
    noun = noun[:-1] if role else noun
    if role in ("subject", "object"):
        return noun, role, suffix
    for particle, name in _POSTPOSITIONS.items():
        if noun.endswith(particle) and noun not in _VOCABULARY:
            return noun.removesuffix(particle), name, suffix
    return noun, role, suffix


def _find_structure(clause: Clause, *, ends_in_noun: bool) -> None:
    *arguments, verb = clause.terms
    verb.predicate, verb.negated = True, bool(clause.negations)
    clause.past |= verb.word in _EVENTS and not any(Tag.TIME in term.tags for term in arguments)
    clause.symmetric = any(term.role == "with" for term in arguments)
    if arguments and Tag.LIGHT in verb.tags:
        arguments[-1].negated, arguments[-1].predicate = verb.negated, not arguments[-1].role
    topics = [index for index, term in enumerate(arguments) if term.role in ("topic", "subject")]
    if topics and ends_in_noun:
        clause.subject = [term for term in arguments[: topics[-1] + 1] if Tag.CHANGE not in term.tags]
    for term in clause.terms:
        place = (
            Tag.PLACE in verb.tags and term.role in ("in", "from", "by") and term.word not in _COMMON_PLACES
        )
        person = clause.subject and not term.role and _FULL_NAME.fullmatch(term.word)
        if not term.tags and (place or person):
            term.tags = frozenset({Tag.NAME})

"""Korean particles, endings and function words."""

from facts.meaning.words import listed, paired

SHORT_FORMS = paired("""
    원치:원하지 치_않:하지_않 하였:했 되었:됐 되어:돼 하여:해 핸드폰:휴대폰
    메세지:메시지 알러지:알레르기 퍼센트:% 한테:에게 하십니다:합니다 하심:함 하신다:한다 하셨:했 있으심:있음 없으심:없음
    있으십니다:있습니다 되요:돼요 됬:됐 결재일:결제일 어플:앱 까페:카페 쥬스:주스 초콜렛:초콜릿 케익:케이크
    악세사리:액세서리 컨텐츠:콘텐츠 센타:센터 써비스:서비스
""")
NUMERALS = paired("한:1 두:2 세:3 네:4 다섯:5 여섯:6 일곱:7 여덟:8 아홉:9 열:10 열한:11 열두:12 스무:20")
# Nouns that look like a numeral and a counter.
FALSE_COUNTS = listed("두통 두건 세대 열대 열병")
MAGNITUDES = {"백": 100, "천": 1000, "만": 10_000, "억": 100_000_000}
COUNTERS = listed(
    "마리 명 개 번 대 잔 병 장 권 살 시 시간 달 박스 상자 알 벌 켤레 곳 채 건 통 분 끼 봉지 개월"
)

# The first of each pair follows a consonant and the second a vowel.
CORE_PARTICLES = {"topic": ("은", "는"), "subject": ("이", "가"), "object": ("을", "를")}
OBLIQUE_PARTICLES = paired("""
    에게서:from 한테서:from 으로부터:from 에서:from 부터:from 에게:to 한테:to 까지:until 으로:by 보다:than
    이랑:with 께서:subject 에:in 로:by 와:with 과:with
""")
# After these a final 은, 는 or 을 marks tense, as in 받은 and 받을.
VERB_SYLLABLES = listed(
    "하 되 있 없 않 먹 받 읽 넣 찾 잡 닫 앉 맞 좋 싫 많 갚 깎 끊 놓 잃 잊 씻 맡 얻 뽑 찍 싶"
)
ONE_SYLLABLE_VERBS = listed("입 신 남 적 접 막 묵 들 걸 넘 담 감 참")

# Endings that change only the register. Those that ask, order, guess or quote are left out on purpose.
STATEMENT_ENDINGS = (
    *(
        "습니다",
        "거든요",
        "는데요",
        "답니다",
        "어서요",
        "아서요",
        "거든",
        "네요",
        "지요",
        "죠",
        "어요",
        "아요",
    ),
    *("는다", "음", "다", "어", "아"),
)
COPULAS = (
    "이거든요",
    "입니다",
    "이에요",
    "이예요",
    "이네요",
    "인데요",
    "이랍니다",
    "이죠",
    "이다",
    "예요",
    "에요",
    "이야",
    "임",
)
NOMINAL_SYLLABLES = listed(
    "함 됨 움 씀 옴 감 잠 둠 줌 봄 름 림 님 김 킴 침 짐 남 냄 큼 끔 켬 탐 삼 쁨 픔 심 꿈 춤 쌈 뀜 듬 쉼 눔 핌"
)
CONTRACTED = paired("해:하 돼:되 써:쓰 꺼:끄 커:크 빠:쁘 뻐:쁘 파:프 켜:켜")
PAST_SYLLABLES = paired("하:했 되:됐 오:왔 보:봤 가:갔 나:났 사:샀 쓰:썼 내:냈 주:줬 지:졌 리:렸 기:겼 시:셨")
IRREGULAR = paired("""
    삽니다:살 산다:살 삶:살 압니다:알 안다:알 앎:알 듭니다:들 든다:들 듦:들 몰라요:모르 달라요:다르 길러요:기르
    골라요:고르 눌러요:누르 올라요:오르 팝니다:팔 판다:팔 빨라요:빠르 불러요:부르 멉니다:멀 엽니다:열 아니에요:아니 아닙니다:아니 아님:아니
""")
SOFTENING = listed("렵 럽 롭 겁 볍 깝 맵 춥 덥 쉽 엽 겹 껍 둡")
SELF = listed("저는 나는 제가 내가 전 난 고객은 고객이 고객님은 사용자는")
NEGATIONS = listed("안 못 않 아니 말 없")
AUXILIARIES = listed("있 중 하 되 이 두 놓 주 주세 것 거 쪽 편 상태")
SILENT = listed(
    "저 제 나 내 고객 좀 더 전혀 일절 절대 아주 매우 너무 정말 아직 이미 다시 잘 꼭 이상 계속 여전히"
)
MOVES = paired("이사:거주 이직:근무")
# After 로 these give a new value.
SHIFTS = listed("오르 올리 내리 인상 인하 늘리 줄이 조정 수정 미루 앞당기 연기")
COMPANY_ENDINGS = tuple(
    listed("식품 전자 물산 산업 건설 제약 그룹 화학 통신 테크 상사 증권 생명 항공 유통 소프트 공사")
)
MEASURES = listed(
    "만원 천원 달러 유로 개월 시간 주일 번째 퍼센트 프로 기가 포인트 박스 세트 회선 인분 호실 호점 번지"
)
NEGATIVE_PREFIXES = ("불", "미", "비", "무", "부")
ADDING = listed("또 또한 역시 추가로 다른")
ADDING_PARTICLES = ("에서도", "에도", "로도", "에게도")
# These are not their parts run together, as 안심 is not 안 심.
FALSE_COMPOUNDS = ("잘못", "안심", "큰집", "작은집", "큰아버지", "작은아버지")
# Nouns whose last syllable looks like a particle.
WHOLE_NOUNS = listed("""
    전문가 최저가 최고가 할인가 판매가 정상가 회원가 도매가 소매가 정가 원가 특가 단가 휴가 국가 평가 작가 사업가
    어린이 젊은이 맞벌이 목걸이 귀걸이 손잡이 길이 높이 깊이 넓이 놀이 먹이 종이 마을 노을 회의 강의 문의 동의
""")
# For these a state and its going on are one fact: 운영함 is 운영하고 있음, but 해지함 is not 해지하고 있음.
LASTING = tuple(
    listed("""
    운영하 경영하 거주하 사용하 이용하 근무하 재직하 재학하 복용하 보유하 소유하 구독하 일하 공부하 생활하 활동하
    담당하 관리하 양육하 부양하 선호하 좋아하 싫어하 원하 희망하 기억하 생각하 고민하 고려하 계획하 유지하 착용하
    대기하 만족하 필요하 통근하 출퇴근하 살 다니 쓰 키우 기르 기다리 배우 가르치 앓 알 모르 즐기 지내 모시 겪
""")
)
SURNAMES = listed("김 이 박 최 정 강 조 윤 장 임 한 오 서 신 권 황 안 송 류 홍")

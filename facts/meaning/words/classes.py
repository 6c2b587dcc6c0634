"""Words by the part they play in deciding whether two statements can both hold."""

PEOPLE = """
son daughter child mother father parent wife husband spouse partner brother sister sibling grandmother
grandfather grandson granddaughter aunt uncle cousin niece nephew friend boyfriend girlfriend roommate
colleague coworker boss neighbor landlord baby
아들 딸 아이 어머니 아버지 부모 부모님 아내 남편 배우자 형 누나 언니 오빠 동생 남동생 여동생 할머니 할아버지 손자
손녀 이모 고모 삼촌 조카 친구 동료 상사 이웃 집주인 첫째 둘째 셋째 막내 아기 시어머니 시아버지 장모님 장인
"""
CONDITIONS = """
if unless when whenever while during except until after before
경우 때 동안 날 이후 이전 후 시
"""
HEDGES = """
maybe perhaps probably might may could seem apparently think consider reportedly sometimes often
usually always rarely seldom occasionally some most few many every should must
아마 아마도 같 듯 고민 고려 가끔 종종 자주 항상 보통 주로 거의 일부 모든 대부분
"""
FORMER = "formerly previously former previous ago yesterday 예전 과거 이전 옛날 작년 지난 지난주 지난달 어제"
FUTURE = "will 예정"
CURRENT = "now currently nowadays current 요즘 지금 현재 이제 요새 최근"
CHANGES = "change switch update upgrade downgrade 변경 바꾸 바뀌 옮기 전환 개명"

# Something has one of each at a time.
ATTRIBUTES = """
residence employer occupation spouse birthplace birthday phone mobile cell landline email address surname
name nickname username postcode zip timezone nationality age height weight salary income rent deductible premium
balance limit budget plan tier level grade status title deadline due expire renewal size dose dosage
frequency cycle interval term rate score manager callback extension job blood total quantity headcount
직업 생일 생년월일 전화번호 휴대폰 연락처 주소 배송지 이름 성 성함 닉네임 아이디 우편번호 국적 나이 키 몸무게 체중
연봉 월급 소득 월세 보증금 보험료 자기부담금 잔액 한도 예산 요금제 플랜 등급 직급 직함 마감 마감일 기한 결제일
납부일 출금일 이체일 급여일 만기일 만료일 갱신일 사이즈 치수 용량 복용량 주기 기간 금리 점수 담당자 주치의 혈액형
인원 수량 멤버십 회사 시간대
"""
# These leave one thing of a kind, whatever the kind.
SELECTORS = """
default primary preferred favorite main next only assigned
기본 주 주된 대표 가장 제일 다음 담당 주거래 선호 최애
"""
# Their value is named before them, as in "the Gold plan".
TIERS = "plan tier membership member subscription level 요금제 플랜 등급 멤버십 회원"
TIER_NAMES = """
free basic standard starter lite plus pro premium business enterprise family bronze silver gold platinum diamond
vip elite
"""
RANKS = """
bronze silver gold platinum diamond beginner intermediate advanced junior senior
브론즈 실버 골드 플래티넘 다이아몬드 입문 기초 초급 중급 고급 입문반 기초반 초급반 중급반 고급반
"""
# Doing one of these and then its opposite makes two events.
UNDOABLE = "add increase succeed early win hot"
# A number beside one of these tells two things apart and measures nothing.
NUMBERED = """
order ticket invoice claim case booking policy account card room flight seat item model serial tracking id
reference line unit gate version error code branch store transaction receipt contract ending route
주문 주문번호 티켓 건 접수번호 예약번호 송장 송장번호 운송장 계좌 카드 회선 모델 오류 코드 계약 증권 지점 항공편 끝자리
"""
# Several values of these hold at once.
MANY_VALUED = """
allergy like available speak own visit interested avoid open can
알레르기 취미 휴무 어려우 쉬 관심
"""
# These add no detail of their own.
LIGHT = """
can use get go make say want will come find feel become thing kind type way person
수단 방법 상황 자기 본인 기간 종류 방식 부분 정도 사람 느끼 싶어 달라고 때문 없는 있는 다니 마시 먹
"""
# One usually has a single way of doing these.
ROUTINES = "pay drive bank commute 납부 결제 출근 몰"
# In Korean these report an event even without a past ending.
EVENTS = "청구 발생 받 환불 문의 구매 결제 접수 방문 주문 분실 반품 교환 지연 누락 취소 이체 입금 출금"
HABITS = "daily weekly monthly annual day week month 하루 월 매주 매일 씩 정기"
MONTHS_AND_DAYS = """
january february march april june july august september october november december
monday tuesday wednesday thursday friday saturday sunday
월요일 화요일 수요일 목요일 금요일 토요일 일요일
"""
PERIODS = """
morning afternoon evening night weekday weekend summer winter spring autumn
아침 오전 점심 오후 저녁 밤 평일 주말 주중 주간 야간 새벽 낮 여름 겨울 봄 가을
"""
FREQUENCIES = "daily weekly biweekly fortnightly monthly quarterly annual 매일 매주 격주 매달 격월 분기 매년"
TIME_UNITS = "a.m pm th 년 월 일 시"
# A home in one of these does not rule out a home in a town.
BROAD_PLACES = """
korea america usa us uk england scotland canada australia japan china germany france spain italy india mexico
europe asia california texas florida ontario
한국 미국 일본 중국 해외 국내 수도권 지방 경기 경기도 강원도 충청도 전라도 경상도 아파트 빌라 주택 단독주택 원룸
오피스텔 기숙사 시골 도시 도심 외곽 전세 월세 자가 고층 저층 근처 본가 집 회사 재택 병원 학교 은행 공장 대기업
중소기업 스타트업 본사 현장 매장 마트 시장 백화점 편의점 인터넷 온라인
"""
# One can have several of these, or one for each of several things.
SEVERAL = """
balance limit rate total quantity score deadline due nickname nationality size extension title
account card loan mortgage policy wallet voucher coupon order ticket invoice parcel device car property
occupation job child son daughter brother sister sibling grandson granddaughter friend colleague
cousin pet dog cat
잔액 잔고 한도 금리 수량 점수 마감 마감일 기한 닉네임 국적 사이즈 치수 계좌 통장 카드 대출 적금 예금 보험 상품권 쿠폰
주문 기기 직업 아들 딸 동생 형 누나 언니 오빠 손자 손녀 조카 친구 동료 반려동물
"""
# A job described with one of these leaves room for another.
SIDE_JOBS = """
also too part side second another freelance volunteer temp seasonal occasionally sometimes moonlight
알바 아르바이트 파트타임 부업 투잡 겸직 프리랜서 가끔 시간제
"""
# These can do a thing as well as undergo it.
ANIMATE = """
강아지 고양이 개 의사 간호사 기사 직원 상담원 상담사 담당자 팀장 대표 사장 선생님 학생 환자 손님 남자 여자 사람 경찰
세입자 판매자 구매자 보호자
"""

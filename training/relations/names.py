"""Names for the templates' slots. Most are made up, so that the network must go by their context."""

import random
import re

from facts.meaning import english, korean

ALTERNATIVES = re.compile(r"\(([^()]*)\)")
FIRST = """(James|Mary|Omar|Sofia|Liam|Aisha|Noah|Mia|Lucas|Hana|Ethan|Zoe|Arjun|Elena|Tom|Grace|Ben|Nina|Sam|Kate|Diego|Fatima|\
Jack|Olivia|Ivan|Mei|Peter|Laura|Ahmed|Julia|Kenji|Sarah|David|Anna|Mark|Lena|Will|Ruth|Minjun|Jo|Frank|Eve|Dave|Rose|<word>|<word>|<word>)"""
LAST = """(Smith|Kim|Garcia|Okafor|Chen|Patel|Brown|Novak|Silva|Park|Miller|Tanaka|Khan|Jones|Rossi|O'Brien|Baker|Young|<word>|<word>)"""
SURNAME = "(김|김|이|이|박|최|정|강|조|윤|장|임|한|오|서|신|권|황|안|송|전|홍|유|고|문|양|손|배|백|허|남|심|노|하|곽|성|차|주|우|구|민|진)"
GIVEN = "민서지현수영준우진하은도윤아연재호성희경태예원유나혜정승주미선동철훈석빈린솔찬규리슬기보상환숙자람별다소인채시가"
BRAND = "한대신동세미우태성진영화광명삼일국제코나라온누리다솔푸른새빛아이오케비스타넥트로모루가람해든"
NOUN = "(Blue|North|Silver|Oak|Summit|Red|Harbor|Green|Star|Iron|Maple|Bright|Union|Pacific|Stone|Apex|City|<word>|<word>|<word>)"
PATTERNS = {
    "en": {
        "person": f"({FIRST}|{FIRST} {LAST})",
        "org": """(<word>|<word>|<word>|(Google|Microsoft|IBM|Amazon|Siemens|Toyota|Apple|LG|Nike|Tesco|Intel|Sony|HSBC|Hyundai|Dell|Uber)|\
<trade>|<trade>|<trade>|<trade>)""",
        "trade": f"""{NOUN}( {NOUN}||||) (Labs|Bank|Foods|Systems|Group|Inc|Corp|Logistics|Motors|Hospital|Media|Studio|Energy|Ltd|Partners|\
Coffee|Clinic|Software|Insurance|Books|Steel|Airlines|Electronics|Market|& Sons)""",
        "school": f"({NOUN} (University|College|Institute|High School|Academy)|University of <city>|<city> University|MIT|Stanford|Oxford|Yale)",
        "club": f"{NOUN}( Book| Running| Tennis| Garden| Trade||) (Club|Society|Association|Union|Council|Choir|Committee|Team)",
        "city": "(<listed>|<listed>|<listed>|<word>(ton|ville|burg|ford||)|(New York|San Diego|Los Angeles|Cape Town|Hong Kong|Leeds|Milan|Lagos|Lima|Munich|Portland|Kyoto))",
        "place": "(France|Japan|Korea|South Korea|Canada|Germany|Brazil|India|Texas|California|Spain|Kenya|Italy|Australia|New Zealand|Ohio|Scotland|Norway|Mexico|Vietnam)",
        "product": f"""({NOUN} (Pro|Max|Mini|Air|One|Plus|<digit>|X<digit>|<digit>00|<word>|Pro <digit>)|<word>|\
(iPhone 1<digit>|Galaxy S2<digit>|MacBook Air|ThinkPad|iPad|PlayStation 5|Model 3|Corolla|AirPods|Dyson V1<digit>))""",
        "allergen": """(peanuts|peanut|nuts|tree nuts|almonds|cashews|shellfish|shrimp|fish|eggs|milk|dairy|soy|wheat|gluten|penicillin|aspirin|\
ibuprofen|pollen|dust|wool|nickel|cats|dogs|bee stings|peaches|kiwi|strawberries|mustard|celery|mould|codeine|crab|sulfa drugs)""",
        "date": "(<iso>|<iso>|<month> <day>|<day> <month>|<month> <day>, <year>|<day> <month> <year>|<year>|Monday|Friday)",
        "month": "(January|February|March|April|May|June|July|August|September|October|November|December)",
    },
    "ko": {
        "person": f"({SURNAME}<given><given>|{SURNAME}<given><given>|{SURNAME}<given><given>|{SURNAME}<given><given>|<given><given>|{SURNAME}<given>|(앨리스|마이클|제임스|안나|Alice|Tom))",
        "org": """(<trade>|<trade>|<trade>|<trade>|<brand><brand><brand>|<word>|(쿠팡|토스|기아|이마트|구글|LG전자|SK하이닉스|KT|배달의민족|국민은행|현대자동차|아크메|셀트리온))""",
        "trade": "<brand><brand>(||| )(전자|은행|병원|건설|물산|증권|화학|제약|그룹|식품|테크|소프트|산업|상사|물류|통신|푸드|커피|보험|에너지|시스템|랩스|유통|모터스|정밀)",
        "school": "(<brand><brand>|<city>|서울|연세|고려)(대학교|대|고등학교|대학원|여대)",
        "club": "(<brand><brand>|<city>)(| )(동호회|협회|합창단|클럽|축구회|독서회|학회|조합|위원회|봉사단)",
        "city": "(<listed>|<listed>|<listed>|<listed>|<listed>시|<brand>(주|천|산|양|포|성)|(판교|분당|뉴욕|런던|파리|오사카|베를린|시드니))",
        "place": "(한국|일본|미국|캐나다|독일|프랑스|베트남|호주|경기도|강원도|전라남도|충청북도|경상남도|제주도|강남구|마포구|해운대구|망원동|중국)",
        "product": """(<brand><brand>(북|폰|핏|탭|팟|쿡|봇|)( 프로| 미니| 맥스| <digit>| X<digit>| 플러스|||)|<word> <digit>|\
(아이폰 1<digit>|갤럭시 탭|갤럭시 Z<digit>|맥북 에어|아이패드|에어팟|그랜저|쏘나타|그램 1<digit>|비스포크 냉장고))""",
        "allergen": "(땅콩|견과류|호두|갑각류|새우|조개|생선|달걀|우유|대두|밀가루|메밀|라텍스|아스피린|꽃가루|고양이|니켈|키위|게|토마토|항생제|먼지|유제품|고등어|잣|사과)",
        "date": "(<iso>|<iso>|<digit>월 <day>일|<year>년 <digit>월 <day>일|<year>년|월요일|금요일)",
    },
}
SHARED = {
    "order": "(<number>|<number>|<number>|(A|B|ORD|SO|KR)(-|)<number>|<year>0<digit>-<number>)",
    "ticket": "(<number>|(T|INC|CS)-<number>)",
    "word": "(B|C|D|F|G|H|K|L|M|N|P|R|S|T|V|W|Z|Br|Tr|Kr|St|Al|Or|El|Qu)(a|e|i|o|u)(l|r|n|v|m|x|d|nt|rl|s|b|ck)(a|o|en|ix|is|on|ia|er|ex|ora|et|y|an|)",
    "iso": "<year>-0<digit>-(0|1|2)<digit>",
    "a_job": "(a nurse|an engineer|a designer|a manager|an analyst|a driver|a teacher|a lawyer|a software developer|a sales rep|a junior buyer|a chef)",
    "job": "(간호사|개발자|디자이너|엔지니어|연구원|회계사|매니저|기사|변호사|인턴)",
    "title": "( 씨| 님|님| 과장| 부장| 대리| 팀장| 대표| 고객||||||||||||)",
}


def drawn(name: str, language: str) -> str:
    match name:
        case "digit" | "day" | "year":
            return str(random.randint(*{"digit": (1, 9), "day": (1, 28), "year": (1990, 2029)}[name]))
        case "number":
            return str(random.randint(1, 10 ** random.randint(2, 7)))
        case "given" | "brand":
            return random.choice(GIVEN if name == "given" else BRAND)
        case "listed":
            return random.choice(sorted((english if language == "en" else korean).CITIES)).title()
    return expand((SHARED | PATTERNS[language])[name], language)


def expand(pattern: str, language: str) -> str:
    """Chooses one of each `(a|b)`, and draws each `<name>`."""
    while ALTERNATIVES.search(pattern):
        pattern = ALTERNATIVES.sub(lambda match: random.choice(match[1].split("|")), pattern)
    return re.sub(r"<(\w+)>", lambda match: drawn(match[1], language), pattern)

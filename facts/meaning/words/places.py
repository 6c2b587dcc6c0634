"""Places by level, so that a home in one rules out a home in another of its level."""

from facts.meaning.words import listed, paired

# A name of several words is written as one.
CITIES = listed("""
    서울 부산 대구 인천 광주 대전 울산 세종 수원 성남 고양 용인 부천 안산 안양 남양주 화성 평택 의정부 시흥 파주 김포
    광명 군포 하남 오산 이천 안성 의왕 양주 구리 포천 여주 동두천 과천 춘천 원주 강릉 동해 태백 속초 삼척 청주 충주
    제천 천안 공주 보령 아산 서산 논산 계룡 당진 전주 군산 익산 정읍 남원 김제 목포 여수 순천 나주 광양 포항 경주
    김천 안동 구미 영주 영천 상주 문경 경산 창원 진주 통영 사천 김해 밀양 거제 양산 제주
    seoul busan daegu incheon gwangju daejeon ulsan sejong suwon seongnam goyang yongin bucheon ansan anyang
    chuncheon wonju gangneung sokcho cheongju cheonan jeonju mokpo yeosu pohang gyeongju changwon gimhae jeju
    newyork losangeles sanfrancisco sandiego sanjose sanantonio lasvegas neworleans saltlakecity kansascity
    chicago houston phoenix philadelphia dallas austin jacksonville columbus charlotte indianapolis seattle
    denver boston nashville detroit portland memphis louisville baltimore milwaukee albuquerque tucson fresno
    sacramento atlanta omaha raleigh miami oakland minneapolis tulsa tampa orlando cleveland pittsburgh
    cincinnati honolulu anchorage buffalo madison boise reno spokane tacoma albany savannah charleston
    toronto montreal vancouver calgary ottawa edmonton winnipeg halifax
    london manchester birmingham leeds liverpool bristol sheffield newcastle nottingham leicester oxford york
    brighton glasgow edinburgh aberdeen cardiff belfast dublin cork galway
    paris lyon marseille toulouse bordeaux berlin hamburg munich cologne frankfurt stuttgart leipzig vienna
    zurich geneva basel amsterdam rotterdam utrecht brussels antwerp madrid barcelona valencia seville lisbon
    porto rome milan naples turin florence athens oslo bergen stockholm gothenburg copenhagen helsinki warsaw
    krakow prague budapest bucharest kyiv moscow istanbul ankara
    tokyo osaka kyoto nagoya fukuoka sapporo beijing shanghai shenzhen hongkong taipei singapore bangkok hanoi
    manila jakarta delhi mumbai bangalore chennai karachi dhaka dubai doha riyadh cairo lagos nairobi accra
    capetown johannesburg sydney melbourne brisbane perth adelaide auckland wellington
    mexicocity bogota lima santiago buenosaires
""")

# Places of different levels may lie one inside the other. Here `_` parts the words of a name.
LEVELS = {
    "continent": listed(
        "europe asia africa oceania north_america south_america 유럽 아시아 아프리카 북미 남미"
    ),
    "region": listed("""
        scandinavia midwest midlands new_england bay_area silicon_valley middle_east long_island
        수도권 영남 호남 충청도 전라도 경상도 동남아
    """),
    "country": listed("""
        korea usa uk canada australia japan china germany france spain italy india mexico brazil argentina chile
        peru colombia ireland portugal netherlands belgium switzerland austria poland czechia hungary romania
        greece turkey ukraine russia sweden norway denmark finland iceland israel egypt morocco nigeria ghana kenya
        ethiopia south_africa saudi_arabia uae qatar iran iraq pakistan bangladesh nepal sri_lanka thailand vietnam
        cambodia malaysia indonesia philippines taiwan mongolia uzbekistan kazakhstan new_zealand cuba ecuador
        한국 미국 영국 일본 중국 캐나다 호주 독일 프랑스 스페인 이탈리아 인도 멕시코 브라질 러시아 베트남 태국 필리핀 대만
        인도네시아 말레이시아 몽골 뉴질랜드 네덜란드 스위스 스웨덴
    """),
    "nation": listed("england scotland wales northern_ireland"),
    "state": listed("""
        alabama alaska arizona arkansas california colorado connecticut delaware florida georgia hawaii idaho
        illinois indiana iowa kansas kentucky louisiana maine maryland massachusetts michigan minnesota mississippi
        missouri montana nebraska nevada new_hampshire new_jersey new_mexico north_carolina north_dakota ohio
        oklahoma oregon pennsylvania rhode_island south_carolina south_dakota tennessee texas utah vermont virginia
        washington west_virginia wisconsin wyoming ontario quebec alberta manitoba saskatchewan british_columbia
        nova_scotia queensland victoria tasmania new_south_wales bavaria catalonia tuscany provence hokkaido
        yorkshire kent essex surrey sussex cornwall devon lancashire gyeonggi gangwon chungcheong jeolla gyeongsang
        경기도 강원도 충청북도 충청남도 전라북도 전라남도 경상북도 경상남도 제주도 캘리포니아 텍사스
    """),
    "구": listed("""
        manhattan brooklyn queens bronx staten_island westminster camden hackney islington southwark lambeth
        greenwich croydon shibuya shinjuku kreuzberg gangnam seocho songpa mapo yongsan jongno bundang ilsan haeundae
        강남 서초 송파 강동 강서 강북 마포 용산 종로 성동 성북 광진 노원 도봉 은평 서대문 동대문 중랑 양천 구로 금천 영등포
        동작 관악 분당 일산 수지 기흥 영통 해운대 수성 유성 부평 중구 동구 서구 남구 북구
    """),
    "동": listed("""
        harlem soho chelsea williamsburg hollywood brixton shoreditch montmartre itaewon hongdae pangyo jamsil
        yeouido songdo 판교 잠실 여의도 이태원 홍대 신촌 목동 송도 동탄 광교 위례 성수 서면
    """),
}
ALIASES = paired("""
    nyc:newyork ny:newyork la:losangeles sf:sanfrancisco vegas:lasvegas philly:philadelphia bombay:mumbai
    bengaluru:bangalore kiev:kyiv pusan:busan america:usa britain:uk holland:netherlands 대한민국:한국 경기:경기도
    강원:강원도 충북:충청북도 충남:충청남도 전북:전라북도 전남:전라남도 경북:경상북도 경남:경상남도
""") | {"US": "usa", "united_states": "usa", "united_kingdom": "uk", "south_korea": "korea"}
# A name that ends in one of these is no town.
PARTS = listed("""
    street road avenue lane drive boulevard square court place district borough county province state region
    prefecture ward quarter heights park village estate tower towers building apartments house hall residences
    campus station gu dong ro gil do
""")
ENDINGS = (
    "아파트",
    "오피스텔",
    "신도시",
    "빌라",
    "타워",
    "빌딩",
    "마을",
    "단지",
    "지구",
    *"구군동읍면리로길역도",
)
QUARTERS = listed("north south east west central downtown uptown greater inner outer")
COMMON = listed("""
    댁 친정 처가 시댁 고향 외국 타지 시내 교외 변두리 바닷가 산속 섬 동네 역세권 신도시 한옥 고시원 하숙집 자취방 셰어하우스
    관사 사택 요양원 반지하 옥탑방 복층 투룸 옆집 윗집 아랫집 여기 거기 카페 식당 사무실 가게 창고 주방 도서관 연구소 호텔
    약국 학원 어린이집 유치원 공공기관 물류센터 콜센터 지점 지사 야외 실내
""")

"""Cities of which none lies inside another, so that a home in one rules out a home in the next."""

from facts.meaning.words import listed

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

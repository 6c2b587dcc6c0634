"""Words that mean nearly the same, and words that mean the opposite."""

# One scale on each line: its positive words, a bar, its negative words.
OPPOSITES = """
like love enjoy fond 좋아 좋 즐기 | dislike hate detest loathe 싫어 싫
allow permit authorize unblock 허용 허락 허가 | block forbid forbidden prohibit ban bar restrict 차단 금지 불허 제한 막
accept approve agree consent grant 승인 동의 수락 찬성 승낙 | reject disagree decline deny refuse object oppose revoke 거절 거부 반려 반대 기각 철회
enable activate active on 켜 활성 활성화 설정 | disable deactivate inactive off 끄 해제 꺼지
use subscribe enroll join optin 이용 사용 쓰 가입 구독 등록 신청 | unsubscribe optout withdraw 탈퇴 해지 해약 중단 중지 끊 그만두
keep retain renew continue confirm 유지 연장 갱신 확정 | cancel terminate discontinue 취소
재고 | 품절
trust 신뢰 믿 | distrust mistrust 불신
eligible qualified | ineligible disqualified
polite friendly courteous 친절 | rude impolite 불친절 무례
clean 깨끗 | dirty 더러우
hot warm 더우 따뜻 | cold cool 추우
heavy 무거우 | lightweight 가벼우
strong 강하 | weak 약하
stable reliable 안정 | unstable unreliable 불안정
win 당첨 | 낙첨
legal 합법 | illegal 불법
temporary 임시 | permanent 영구
install 설치 | uninstall 철거
attach link 연동 | detach unlink
helpful useful 유용 | useless unhelpful
willing | reluctant unwilling
careful | careless
same identical 동일 일치 | different 다르 불일치
open reopen 열 열리 개방 | close shut 닫 닫히 폐쇄
happy satisfied pleased 만족 | unhappy dissatisfied upset disappointed displeased 불만 불만족 실망
married 기혼 | single divorced unmarried 미혼 이혼 독신
can able possible 가능 수 | impossible 불가 불가능
available | unavailable
succeed success pass 성공 합격 통과 | fail failure 실패 탈락 불합격
work functional 작동 정상 | broken faulty defective 고장 불량
valid 유효 | invalid void lapsed 무효 실효
include 포함 | exclude omit 제외
add 추가 | remove delete 삭제 제거
increase raise rise 인상 증가 올리 늘리 상향 증액 | decrease lower reduce 인하 감소 내리 줄이 하향 감액
connect online 연결 | disconnect offline 끊기
lock frozen freeze suspend 잠기 잠금 정지 동결 | unlock unfreeze reinstate 풀리
pause 일시정지 | resume 재개
easy 쉬우 | hard difficult 어려우 힘들
fast quick 빠르 | slow 느리
high 높 | low 낮
big large 크 | small 작
long 길 | short 짧
cheap affordable 싸 저렴 | expensive costly 비싸
good 양호 | bad poor 나쁘
better | worse
early | late
quiet 조용 | noisy loud 시끄러우
public 공개 | private
visible show 표시 | hidden hide 숨기
require mandatory compulsory need necessary 필요 필수 | optional
present attend 참석 출석 | absent skip 불참 결석
correct right accurate 맞 정확 | wrong 틀리
safe 안전 | dangerous 위험
comfortable convenient 편하 편리 | uncomfortable inconvenient 불편
remember recall 기억 기억나 | forget 잊 잊어버리 까먹
know 알 | 모르
positive 양성 긍정적 | negative 음성 부정적
automatic automatically 자동 | manual manually 수동
재직 | 퇴사 퇴직 실직 무직
alive 생존 | dead deceased 사망
full | empty
sufficient enough 충분 | insufficient 부족
resolve fix solve 해결 | unresolved
complete finish 완료 | incomplete
paid 완납 납부 | unpaid overdue outstanding 미납 연체 체납
유료 | 무료
많 | 적
가까우 | 멀
흡연 | 금연
owner 자가 | renter tenant 임차 세입자
"""

SYNONYMS = """
want wish desire 원 희망 바라 싶
prefer favor preferred preference 선호
buy purchase 구매 구입 사
receive get 받 수령 수신
deliver delivery ship shipping arrive 배송 배달 도착
parcel package 택배 소포
send 보내 발송 전송
call ring telephone 통화 전화
text sms 문자 메시지
email 이메일 메일
contact reach 연락
bill invoice 청구서 고지서
charge fee cost price 요금 비용 가격
refund reimburse 환불 환급
book reserve reservation booking 예약
afraid fear scared frightened 무서우 무서워 두려우 공포
allergy allergic
car vehicle 차 차량 자동차
home house 집 자택
office workplace 회사 직장 사무실
dog puppy 강아지 반려견
cat kitten 고양이 반려묘
키우 기르
residence 살 거주 거주지 사는
employer 근무 근무지 일하
expire end expiry expiration 만료 끝나 종료 만기
start begin 시작 개시
ask request 요청 요구 부탁
inquire question 문의 질문
login 로그인 접속
problem issue trouble difficulty 문제
doctor physician 의사
medicine medication drug pill 약
elevator lift 엘리베이터 승강기
apartment flat
repair mend 수리 고치
exchange replace replacement 교환 교체
annual annually yearly 매년 해마다
daily 매일 날마다
monthly 매달 매월 달마다
meat 고기 육류
seat 좌석 자리
mother mom 어머니 엄마 어머님
father dad 아버지 아빠 아버님
wife 아내 와이프 부인
husband 남편 신랑
child kid children 아이 자녀
grandmother grandma 할머니
grandfather grandpa 할아버지
휴대폰 휴대전화 스마트폰
screen display 화면 액정
delay 지연 늦 늦어지
leak 누수 새
damage crack 파손 깨지
photo picture 사진
shop store 가게
trip travel 여행
often frequently frequent 자주 잦
alcohol liquor booze 술 음주 주류
angry annoyed furious irritated frustrated 화나 짜증 분노
complain complaint 항의 컴플레인 민원
lose misplace 분실 잃어버리 잃
error bug glitch 오류 에러 버그
wifi wireless 와이파이 무선
abroad overseas international 해외 외국 국외
teacher instructor 교사 선생 강사
pregnant pregnancy 임신
vegetarian veggie 채식 채식주의자
password passcode 비밀번호 암호 비번 패스워드
notification alert reminder 알림 알람 통지
marketing promotional advertising 광고 마케팅 홍보 프로모션
discount markdown 할인 세일
product goods merchandise 상품 제품 물건 물품
food meal dish 음식 식사 요리
dairy milk lactose 우유 유제품 유당
airplane plane aircraft 비행기 항공기 항공편
hospital clinic 병원 의원
pain ache hurt sore 통증 아프 쑤시
exercise workout 운동
employee staff worker 직원 종업원
courier 택배사 배송업체
wait await 기다리 대기
urgent rush hurry 급하 긴급 시급
worry concern anxious 걱정 우려 불안
choose select 선택 고르
verify authenticate 인증
document paperwork 서류 문서
transfer remit 송금 이체
duplicate double 중복 이중
remote remotely 재택 재택근무 원격
alone solo 혼자 홀로 독거
sweet sugary 달콤 달달
hearing 청력 청각
eyesight vision 시력
sleep 수면 취침
study learn 공부 학습 배우
door doorstep 문 현관 현관문
aisle 통로 복도
mail postal 우편 우편물
"""

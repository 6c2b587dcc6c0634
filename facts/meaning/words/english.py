"""English spelling and function words."""

from facts.meaning.words import listed, paired

CONTRACTIONS = paired("""
    won't:will_not can't:can_not cannot:can_not shan't:shall_not dont:do_not doesnt:does_not didnt:did_not
    isnt:is_not arent:are_not wasnt:was_not hasnt:has_not havent:have_not cant:can_not im:i_am it's:it_is
    he's:he_is she's:she_is that's:that_is there's:there_is i'd:i_would we'd:we_would they'd:they_would
    wouldnt:would_not couldnt:could_not shouldnt:should_not werent:were_not ive:i_have theyre:they_are
    he'd:he_would she'd:she_would wanna:want_to gonna:going_to
""")
CLITICS = paired("n't:not 've:have 'll:will 're:are 'm:am 's:'s")
SPELLINGS = paired("""
    grey:gray cheque:check cheques:checks tyre:tire tyres:tires licence:license licences:licenses defence:defense ok:okay
    programme:program catalogue:catalog dialogue:dialog enrol:enroll fulfil:fulfill instalment:installment
    instalments:installments jewellery:jewelry aluminium:aluminum mum:mom pyjamas:pajamas mould:mold
    paediatric:pediatric paediatrician:pediatrician anaemia:anemia coeliac:celiac yoghurt:yogurt
    enquiry:inquiry whilst:while till:until thru:through appt:appointment acct:account apt:apartment
    ave:avenue rd:road blvd:boulevard dr:doctor approx:approximately info:information &:and
    jan:january feb:february apr:april aug:august sep:september sept:september oct:october nov:november
    dec:december tue:tuesday tues:tuesday thu:thursday thurs:thursday fri:friday mon:monday jun:june jul:july
    ageing:aging judgement:judgment kerb:curb storey:story cosy:cozy doughnut:donut aeroplane:airplane
    anaesthetic:anesthetic orthopaedic:orthopedic diarrhoea:diarrhea practise:practice adviser:advisor
    towards:toward amongst:among dept:department tv:television ln:lane hwy:highway café:cafe naïve:naive
    jalapeño:jalapeno entrée:entree décor:decor
""")
NUMERALS = paired("""
    zero:0 one:1 two:2 three:3 four:4 five:5 six:6 seven:7 eight:8 nine:9 ten:10 eleven:11 twelve:12
    thirteen:13 fourteen:14 fifteen:15 sixteen:16 seventeen:17 eighteen:18 nineteen:19 twenty:20 thirty:30
    forty:40 fifty:50 sixty:60 seventy:70 eighty:80 ninety:90 twice:2_times
    first:1_th second:2_th third:3_th fourth:4_th fifth:5_th sixth:6_th seventh:7_th eighth:8_th ninth:9_th
    tenth:10_th noon:12_pm
""")
UNITS = paired("""
    dollar:$ dollars:$ euro:€ euros:€ percent:% kilogram:kg kilograms:kg kilos:kg milligram:mg milligrams:mg
    gram:g grams:g kilometers:km kilometres:km lbs:lb min:minutes mins:minutes hr:hour hrs:hours
    gigabytes:gb usd:$ eur:€ gbp:£ bucks:$ megabytes:mb terabytes:tb centimeters:cm milliliters:ml oz:ounces
    ft:feet yrs:years yr:year second:seconds sec:seconds secs:seconds st:th nd:th rd:th
""")
PAST_FORMS = paired("""
    was:be were:be had:have did:do went:go took:take gave:give got:get made:make paid:pay bought:buy sold:sell
    sent:send left:leave lost:lose found:find said:say told:tell came:come flew:fly drove:drive ate:eat saw:see
    met:meet spoke:speak wrote:write broke:break chose:choose kept:keep spent:spend ran:run fell:fall
    forgot:forget brought:bring thought:think felt:feel began:begin grew:grow knew:know drank:drink
""")
PARTICIPLES = paired("""
    been:be done:do gone:go taken:take given:give eaten:eat seen:see spoken:speak written:write flown:fly
    chosen:choose driven:drive stolen:steal known:know forgotten:forget shown:show
""")
AGREEMENT = paired(
    "am:be is:be are:be were:was has:have does:do goes:go flies:fly studies:study teaches:teach watches:watch carries:carry"
)
PHRASES = paired("""
    no_longer:not any_more:anymore used_to:formerly going_to:will opt_in:optin opt_into:optin opt_out:optout
    log_in:login log_into:login sign_in:login sign_into:login sign_up:enroll turn_on:enable turn_off:disable
    switch_on:enable switch_off:disable decid_against:not_plan decid_to:plan would_like:want able_to:can
    abl_to:can unabl_to:can_not e_mail:email last_name:surname famili_name:surname phone_number:phone
    mobil_number:mobile email_address:email money_back:refund pick_up:pickup turn_down:reject gave_up:quit
    given_up:not after_all:anymore power_up:enable call_back:callback
     right_now:now these_day:now work_at:employer_be work_for:employer_be employ_by:employer_be
    employ_at:employer_be work_as:occupation_be live_in:residence_be live_at:residence_be
    resid_in:residence_be resid_at:residence_be base_in:residence_be move_to:residence_changed_be
    reloc_to:residence_changed_be marri_to:spouse_be born_in:birthplace_be born_on:birthday_be
    text_messag:text phone_call:call instead_of:than rather_than:than auto_pay:autopay sold_out:not_stock out_of:not
     shut_down:close fail_to:not refus_to:will_not
""")
MONTHS = listed("january february march april may june july august september october november december")
ARTICLES = listed("a an the")
COURTESIES = listed("please pls kindly")
SELF = listed("i customer user")
NEGATIONS = listed("not no never without avoid avoids neither nor none non")
STOPPING = listed("stop stops stopped quit quits ceased")
SILENT = listed("""
    a an the i we they he she it me us them my our their his her its 's do does did that there please
    customer user very really still yet already anymore any also too just ever again all
""")
PREPOSITIONS = listed("to from in on at for by with of about as into via through than over per")
LINKS = listed("am is are was were be been being :")
COMMON_VERBS = listed("""
    prefer want need like love hate dislike live work own use take speak eat drink drive travel keep get
    receive require run play wear accept agree plan expect rent manage commute avoid smoke teach enjoy
    pay fly go study watch carry buy cook read write walk ride shop sell swim sleep know feel think understand
    attend belong suffer owe hold share subscribe volunteer
""")
NEGATIVE_PREFIXES = ("un", "dis", "non", "in", "im", "ir", "il", "de")
ADDING = listed("also too another additional additionally sometimes")
POSSESSIVES = listed("my our your his her their")
# These take an object even in the passive: "she's called the boss".
NAMING = listed("called named considered given offered charged owed allowed denied paid billed assigned sent")
RATE_PERIODS = listed("hour day night week month year")
# These are not their parts run together, as "nowhere" is not "now here".
UNJOINABLE = listed("""
    not no nowhere resign resigns resigned recover recovers recovered resent resort recreate reform release
    released reserve reserved relay maybe sometime sometimes already altogether overall
""")

import json

import pytest

from runs.overlay import Overlay
from runs.pasting.reading import Pasted, read
from spaces.errors import Invalid

CALL = [
    ("agent", "Thanks for calling, how can I help?"),
    ("customer", "My kettle arrived broken and I'd like a new one."),
    ("agent", "I've ordered a replacement. It will reach you at 10:30 tomorrow."),
    ("customer", "Great. I live in Ulsan now, by the way."),
]
KOREAN = [
    ("customer", "주문한 주전자가 깨져서 왔어요"),
    ("agent", "죄송합니다. 새 상품으로 교환 접수해 드렸습니다."),
    ("customer", "저 땅콩 알레르기가 있어요"),
    ("agent", "네, 내일 오전에 연락드리겠습니다."),
]


def turns(text, **speakers):
    return [(turn.role, turn.text) for turn in read(Pasted(text=text, speakers=speakers)).turns]


@pytest.mark.parametrize(
    ("call", "shape", "agent", "customer"),
    [
        (CALL, "{}: {}", "Dr. Sam O'Neil", "Caller"),
        (CALL, "{}:{}", "B", "A"),
        (CALL, "[10:31] {} - {}", "Rep", "Maren"),
        (CALL, "{}\n{}\n", "Speaker 1", "Speaker 2"),
        (CALL, "{}\n{}", "Sam", "Maren"),
        (CALL, "{}  0:03\n{}\n", "Sam Ito", "Maren Okafor"),
        (CALL, "{} (10:31 AM): {}", "Sam (Support)", "Visitor 88"),
        (CALL, "**{}:** {}\r", "Support agent", "maren@example.com"),
        (CALL, "05/03/2026, 10:31 - {}: {}", "Shop", "Maren"),
        (CALL, "7\n00:00:01.000 --> 00:00:04.000\n<v {}>{}</v>\n", "Sam", "Maren"),
        (CALL, "{}{}", "", ""),
        (KOREAN, "{}：{}", "상담원", "고객"),
        (KOREAN, "[{}] [오후 3:12] {}", "달빛마켓", "김하늘"),
        (KOREAN, "2026. 3. 5. 오후 3:12, {} : {}", "화자 1", "화자 2"),
        (KOREAN, "{}{}\n", "", ""),
    ],
)
def test_any_labels_are_read_and_their_roles_worked_out(call, shape, agent, customer):
    names = {"agent": agent, "customer": customer}
    assert turns("\n".join(shape.format(names[role], text) for role, text in call)) == call


@pytest.mark.parametrize(
    "line",
    [
        "Here's the thing: it leaks",
        "My address: 4 Mill Lane",
        "Come at 10:30 please",
        "10:30 is fine",
        "https://example.com/a",
        "Well - it leaks",
    ],
)
def test_a_colon_in_a_sentence_or_a_time_is_no_label(line):
    assert turns(f"Sam: Hello\nAnn: My kettle broke.\n{line}\nSam: Sorry!") == [
        ("agent", "Hello"),
        ("customer", f"My kettle broke.\n{line}"),
        ("agent", "Sorry!"),
    ]
    assert [text for _role, text in turns(f"My kettle broke.\n{line}")] == ["My kettle broke.", line]


def test_a_choice_overrules_the_guess_and_the_other_speaker_follows():
    text = "A: How can I help?\nB: I live in Ulsan\nA: Noted\nB: Thanks\nLead: I've refunded you"
    assert [role for role, _text in turns(text, A="customer")] == ["customer", "agent"] * 2
    assert turns(text, Lead="agent")[-1] == ("agent", "I've refunded you")
    assert turns("Note: I live in Ulsan", Note="none") == [("customer", "Note: I live in Ulsan")]
    assert turns("I live in Ulsan", **{"#1": "tool"}) == [("tool", "I live in Ulsan")]


def test_chat_messages_are_read_as_a_list_an_object_or_lines():
    messages = [
        {"role": "system", "content": "Be kind"},
        {"role": "user", "content": [{"type": "text", "text": "Hi"}, {"type": "image_url", "image_url": {}}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
        {"role": "tool", "content": "Found", "tool_call_id": "1"},
        {"role": "agent", "text": "Hello"},
    ]
    whole = {"model": "m", "messages": messages}
    for text in (json.dumps(messages, indent=2), json.dumps(whole), "\n".join(map(json.dumps, messages))):
        assert turns(text) == [("customer", "Hi"), ("tool", "Found"), ("agent", "Hello")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [('[{"role": "user",\n', "line 2"), ('{"a": 1}', "role"), ("user:", "Nobody"), (" ", "Nobody")],
)
def test_text_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(Invalid, match=cause):
        turns(text)


def test_the_overlay_finds_repeated_and_wrapped_words_and_loses_no_text():
    texts = ["Okay. Nobody knows. Any pets?", "No", "", "Okay. I  live\nhere"]
    dropped = [{"text": text} for text in ("Okay.", "Any pets?", "Okay.", "I live here", "never said")]
    overlay = Overlay(texts, [{"quote": "Any pets?\nNo"}], dropped)
    assert ["".join(piece.text for piece in turn) for turn in overlay.turns()] == texts
    assert [
        [(each.text, each.state, len(each.notes)) for each in turn if each.state] for turn in overlay.turns()
    ] == [
        [("Okay.", "dropped", 1), ("Any pets?", "kept", 0)],
        [("No", "kept", 1)],
        [],
        [("Okay.", "dropped", 1), ("I  live\nhere", "dropped", 1)],
    ]
    assert overlay.unplaced == [{"text": "never said"}]


def test_a_form_or_a_list_inside_a_turn_stays_in_it():
    details = "Here you are\nAddress: 4 Mill Lane\nKettle - broken\nCup - chipped\nPot - fine\nLid - lost\nPan - bent"
    assert turns(f"user: Hi\nagent: Go on\nuser: {details}")[-1] == ("customer", details)

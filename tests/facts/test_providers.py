"""The ways in which real chat servers differ, played by the stand-in."""

import json
import time
from email.utils import formatdate

import pytest

from facts import llm
from facts.actions.judging import Opinion
from facts.completions import Dialect
from facts.endpoints import retry_after
from facts.providers import presets
from spaces.errors import Postponed, Unavailable
from tests.client import work
from tests.facts.test_reconcile import PARAPHRASES
from tests.stand_in import busy, rejected, success

SAME = {"relation": "same"}
ANSWER, DRAFT = '{"relation": "same"}', '{"relation": "conflict"}'


def ask():
    return llm.ask(Opinion, "Compare them.", {}).relation


def choice(content, finish_reason="stop", **fields):
    return success(choices=[{"message": {"content": content}, "finish_reason": finish_reason}], **fields)


def limits(server):
    return [
        {name: value for name, value in each.items() if name.startswith("max_")} for each in server.requests
    ]


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{ANSWER}\n```",
        f"Here is {{my}} answer:\n{ANSWER}\nI hope that helps :}}",
        f"<think>Perhaps {DRAFT}, or {{</think>\n```\n{ANSWER}```",
        f"Perhaps {DRAFT}.</think>{ANSWER}",
        [{"type": "thinking", "thinking": DRAFT}, {"type": "text", "text": ANSWER}],
    ],
)
def test_the_answer_is_found_in_whatever_is_around_it(language_model, content):
    language_model.replies = [choice(content)]
    assert ask() == "same"


@pytest.mark.parametrize(
    "content",
    [f"<think>{DRAFT}", f"<think>{DRAFT}</think>", f'{{"all": [{DRAFT}, {{"rel', '{"a":' * 5000, None, 7],
    ids=range(6),
)
def test_a_draft_or_a_fragment_is_no_answer(language_model, content):
    language_model.replies = [choice(content)]
    with pytest.raises(Unavailable, match="not in the shape"):
        ask()


def test_the_prompt_states_the_schema(language_model):
    language_model.replies = [SAME]
    ask()
    stated = language_model.requests[0]["messages"][0]["content"].rpartition("\n")[2]
    assert json.loads(stated) == Opinion.model_json_schema()


def test_a_server_that_rejects_response_format_is_asked_without(language_model):
    language_model.replies = [
        lambda request: rejected("response_format is unavailable") if "response_format" in request else SAME
    ]
    assert (ask(), ask(), len(language_model.requests)) == ("same", "same", 3)


def test_the_limit_goes_by_the_name_that_the_server_reads(language_model):
    renamed = rejected("'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.")
    language_model.replies = [lambda request: renamed if "max_tokens" in request else SAME]
    ask(), ask()
    assert limits(language_model) == [{"max_tokens": 8000}, *[{"max_completion_tokens": 8000}] * 2]


def test_only_openai_and_azure_are_first_sent_the_newer_name():
    newer = [each["name"] for each in presets("chat") if Dialect.expected_at(each["url"]) != Dialect()]
    assert newer == ["openai", "azure"]


def test_a_model_that_thinks_at_length_is_given_more_room(language_model):
    thought = choice("", "length", usage={"prompt_tokens": 50, "completion_tokens": 0, "total_tokens": 8050})
    language_model.replies = [lambda request: SAME if request["max_tokens"] > 10_000 else thought]
    with llm.metered() as usage:
        assert ask() == "same"
    assert usage == llm.Usage("stand-in", calls=2, failures=1, input_tokens=150, output_tokens=8020)


def test_a_small_server_is_asked_for_less(language_model):
    language_model.replies = [rejected("This model's maximum context length is 4096 tokens."), SAME]
    assert (ask(), limits(language_model)[1]) == ("same", {"max_tokens": 2000})


def test_a_limit_that_was_set_is_kept_and_named(language_model, monkeypatch):
    monkeypatch.setenv("MEMORY_ADMIN_LLM_MAX_TOKENS", "500")
    language_model.replies = [choice("", "length")]
    with pytest.raises(Unavailable, match="Raise MEMORY_ADMIN_LLM_MAX_TOKENS above 500"):
        ask()
    assert limits(language_model) == [{"max_tokens": 500}]


def test_a_rejected_request_is_not_repeated_or_quoted(language_model):
    language_model.replies = [rejected("Cannot read: Likes tea")]
    with pytest.raises(Unavailable, match=r"rejected the request \(HTTP 400\).$"):
        ask()
    assert len(language_model.requests) == 1


def test_retry_after_is_seconds_or_a_date():
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 60, usegmt=True)}) <= 60
    read = [retry_after({"retry-after": each}) for each in ("20", "0.5", "", "soon", "-1", "nan")]
    assert read == [20, 0.5, None, None, None, None]


def test_a_long_wait_is_slept_through_only_to_keep_earlier_answers(language_model, monkeypatch):
    monkeypatch.setattr(llm.time, "sleep", (slept := []).append)
    language_model.replies = [busy(20), busy(2), SAME, busy(20), SAME]
    with llm.metered(patient=True):
        with pytest.raises(Postponed):
            ask()
        assert (ask(), ask()) == ("same", "same")
    assert [seconds for seconds in slept if seconds] == [2, 20]


def test_a_job_that_is_told_to_wait_returns_to_the_queue_and_then_succeeds(api, agent, language_model, later):
    api.call("PATCH", "/agents/helper", {"spaces": [{"space": "support", "auto_remember": True}]})
    language_model.replies = [busy(20), {"memories": [], "values": []}]
    agent.post("/conversations", {"id": "call", "customer": "c-1", "channel": "phone"})
    job = agent.post(
        "/conversations/call/end", {"messages": [{"role": "customer", "text": "I own a canoe."}]}
    )["job"]
    work(), work()
    waiting = api.get(f"/jobs/{job}")
    assert (waiting["status"], bool(waiting["postponed_until"]), len(language_model.requests)) == (
        "queued",
        True,
        1,
    )

    later(seconds=21)
    work()
    run = api.get("/runs/call")
    assert (run["status"], run["error"]) == ("done", None)
    counts = {"calls": 2, "failures": 1, "input_tokens": 100, "output_tokens": 20}
    assert run["trace"]["usage"] == {"model": "stand-in", **counts}
    trends = api.get("insights")["trends"]
    assert {name: sum(trends[f"model_{name}"]) for name in counts} == counts


def test_a_wait_of_hours_fails_the_job(api, space, language_model):
    language_model.replies = [busy(86_400)]
    api.write_all(PARAPHRASES)
    work()
    assert "rate limit" in space.jobs.get(status="failed").error


@pytest.mark.parametrize(
    "refusal", [rejected("content_filter"), choice(None, "content_filter"), 400, 500, "Sorry."], ids=range(5)
)
def test_a_pair_that_is_always_refused_is_set_aside_and_the_rest_are_judged(
    api, console, language_model, refusal
):
    language_model.replies = [
        lambda request: refusal if "Zoe" in json.dumps(request) else {"relation": "unsure"}
    ]
    api.write_all([f"Zoe {text.lower()}" for text in PARAPHRASES], scope={"customer": "c-1"})
    api.write_all(PARAPHRASES, scope={"customer": "c-2"})
    work()
    assert [item["opinion"] for item in api.all("review")] == ["set_aside", "unsure"]
    assert "Set aside" in console.get("/spaces/support/review").text


@pytest.mark.parametrize("status", [400, 401, 500])
def test_no_pair_is_set_aside_while_the_endpoint_fails_for_all(api, space, language_model, status):
    language_model.replies = [status]
    api.write_all(PARAPHRASES)
    work()
    assert space.reviews.get().unsure
    assert f"HTTP {status}" in space.jobs.get(status="failed").error

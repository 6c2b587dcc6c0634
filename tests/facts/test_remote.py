import json
import socket
import subprocess
import sys
import traceback

import numpy as np
import pytest
from sentencepiece import SentencePieceProcessor

from facts.embedding import local, remote
from facts.embedding.catalogue import DEFAULT_MODEL, MODELS, ModelUnavailable

TEXTS = ["Lives in Ulsan", "문자 알림을 원해요"]
KEY = "sk-private"

encoder = remote.RemoteEncoder("openai:small")


def answer(*vectors, indices=None):
    items = zip(indices or range(len(vectors)), vectors, strict=True)
    return 200, json.dumps({"data": [{"index": index, "embedding": row} for index, row in items]}).encode()


def refusal():
    with pytest.raises(ModelUnavailable) as caught:
        encoder.embed(TEXTS)
    return "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize("base64", [False, True])
def test_many_texts_go_in_batches_and_keep_their_order(endpoint, base64):
    endpoint.base64 = base64
    texts = [f"Order {number} was late" for number in range(70)]
    vectors = encoder.embed(texts)
    assert (vectors.shape, vectors.dtype) == ((70, 512), np.float32)
    assert (vectors[:, :384] @ local.load(DEFAULT_MODEL).embed(texts).T).argmax(axis=1).tolist() == [
        *range(70)
    ]
    assert [(body["model"], len(body["input"])) for body in endpoint.requests] == [
        ("small", 32),
        ("small", 32),
        ("small", 6),
    ]


def test_vectors_are_put_in_order_and_scaled_to_unit_length(endpoint):
    endpoint.raw = answer([0, 2], [3, 4], indices=[1, 0])
    np.testing.assert_allclose(encoder.embed(TEXTS), [[0.6, 0.8], [0, 1]])


def test_no_texts_make_no_call(endpoint):
    assert len(encoder.embed([])) == 0
    assert endpoint.requests == []


def test_texts_that_a_server_would_refuse_are_mended(endpoint):
    encoder.embed(["", "half \ud83d a pair"])
    assert endpoint.requests[0]["input"] == [" ", "half ? a pair"]


def test_only_our_own_key_is_sent_and_it_is_read_at_each_call(endpoint, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "foreign")
    encoder.embed(TEXTS)
    monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_KEY", f"{KEY}\n")
    encoder.embed(TEXTS)
    assert not any("foreign" in str(headers) for headers in endpoint.headers)
    assert endpoint.headers[1]["Authorization"] == f"Bearer {KEY}"


def test_without_our_own_address_nothing_is_called(db, endpoint, monkeypatch):
    assert remote.is_configured()
    monkeypatch.delenv("MEMORY_ADMIN_EMBEDDING_URL")
    monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
    assert not remote.is_configured()
    assert "is not configured. Set MEMORY_ADMIN_EMBEDDING_URL" in refusal()
    assert endpoint.requests == []


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("URL", "not a URL"),
        ("URL", "http://127.0.0.1:port"),
        ("KEY", "비밀"),
        ("TIMEOUT", "soon"),
        ("TIMEOUT", "0"),
    ],
)
def test_a_bad_setting_is_named(endpoint, monkeypatch, name, value):
    monkeypatch.setenv(f"MEMORY_ADMIN_EMBEDDING_{name}", value)
    assert f"Set MEMORY_ADMIN_EMBEDDING_{name}" in refusal()


def test_a_refused_connection_is_reported(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_URL", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1")
        assert "could not be reached" in refusal()


def test_a_hanging_server_is_not_waited_for_twice(endpoint, monkeypatch):
    monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_TIMEOUT", "0.2")
    endpoint.hang = True
    assert "did not answer within 0.2 s" in refusal()
    assert len(endpoint.requests) <= 1


def test_a_server_that_is_down_is_tried_twice_and_used_again_once_it_is_back(endpoint):
    endpoint.down = True
    assert "failed (HTTP 503)" in refusal()
    assert len(endpoint.requests) == 2
    endpoint.down = False
    assert encoder.embed(TEXTS).shape == (2, 512)


@pytest.mark.parametrize("status", [200, 400, 401, 404, 429, 500])
def test_an_error_and_its_traceback_quote_nothing_private(endpoint, monkeypatch, status):
    monkeypatch.setenv("MEMORY_ADMIN_EMBEDDING_KEY", KEY)
    endpoint.raw = status, json.dumps({"data": [{"embedding": [f"{KEY} {TEXTS[0]}"]}]}).encode()
    message = refusal()
    assert status == 200 or f"HTTP {status}" in message
    assert KEY not in message
    assert TEXTS[0] not in message


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ((200, b"<html>"), "did not answer with JSON"),
        ((200, b"[]"), "a list of embeddings"),
        ((200, b'{"data": null}'), "a list of embeddings"),
        (answer("not base64", "at all"), "a list of embeddings"),
        (answer([[1, 2]], [[1, 2]]), "a list of embeddings"),
        (answer([1, None], [1, 2]), "a list of embeddings"),
        (answer([1, 2]), "1 instead of 2"),
        (answer([1], [2], indices=[0, 0]), "numbered its vectors wrongly"),
        (answer([1, 2], [1]), "different lengths"),
        (answer([1, 2], [0, 0]), "all zeros"),
        (answer([], []), "empty"),
        (answer([1, 2], [1, float("nan")]), "not finite"),
        (answer([1, 2], [1, float("inf")]), "not finite"),
    ],
)
def test_an_unusable_answer_is_refused_with_its_cause(endpoint, raw, cause):
    endpoint.raw = raw
    with pytest.raises(ModelUnavailable, match=cause):
        encoder.embed(TEXTS)


@pytest.mark.parametrize("sentence", ["Parcel {} was late again. ", "{}번 배송이늦어서환불을요청함", "{},🙂"])
def test_passages_cover_a_long_text_and_fit_a_model_of_512_tokens(sentence):
    tokenizer_file = local.fetch(DEFAULT_MODEL) / MODELS[DEFAULT_MODEL].tokenizer_file
    tokenizer = SentencePieceProcessor(model_file=str(tokenizer_file))
    parts = encoder.split("".join(map(sentence.format, range(1000, 1300))))
    assert all(len(tokenizer.encode(part)) < 500 for part in parts)
    assert all(any(str(number) in part for part in parts) for number in range(1000, 1300))


def test_splitting_needs_no_client():
    program = (
        "import sys; from facts.embedding import remote;"
        "print(remote.RemoteEncoder('small').split('hello'), {'openai'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['hello'] set()\n"


def test_a_chat_call_outlasts_one_failure_and_refuses_what_is_not_json(endpoint):
    def ask(client):
        return client.chat.completions.create(model="small", messages=[]).choices[0].message.content

    endpoint.replies = [500, {"facts": []}, "hello"]
    assert [remote.ENDPOINT.call(ask) for _ in range(3)] == ['{"facts": []}', "hello", "hello"]
    endpoint.raw = 200, b"<html>"
    with pytest.raises(ModelUnavailable, match="cannot be read"):
        remote.ENDPOINT.call(ask)

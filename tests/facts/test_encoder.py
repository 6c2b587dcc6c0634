import os
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facts.embedding import download, local, passages
from facts.embedding.local import DEFAULT_MODEL, MODELS, ModelUnavailable

DIARY = " ".join(f"On day {day} the parcel waited at depot {day * 7}." for day in range(200))


@pytest.fixture
def encoder():
    return local.load(DEFAULT_MODEL)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    local.fetch(DEFAULT_MODEL)
    monkeypatch.setenv("MEMORY_ADMIN_CACHE", str(tmp_path))
    return tmp_path / "models"


@pytest.mark.parametrize("name", MODELS)
def test_a_korean_question_is_nearest_to_its_english_answer(name):
    facts = ["Has a dog called Bori", "Asked for a refund because delivery was late", "Lives in Ulsan"]
    vectors = local.load(name).embed(["배송이 늦어서 환불을 요청했나요?", *facts])
    assert vectors.shape == (4, MODELS[name].dimensions)
    assert np.argmax(vectors[1:] @ vectors[0]) == 1


@pytest.mark.parametrize(
    "text", ["", " \n", "🙂\u200b\U000f0000", "a\x00b", "half \ud83d a pair", DIARY], ids=len
)
def test_any_text_gives_a_unit_vector(encoder, text):
    vectors = encoder.embed([text])
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors[0]) == pytest.approx(1, abs=1e-5)


def test_no_texts_give_no_vectors(encoder):
    assert encoder.embed([]).shape == (0, 384)


def test_composed_and_decomposed_hangul_give_the_same_vector(encoder):
    text = "문자 알림을 원해요"
    composed, decomposed = encoder.embed([text, unicodedata.normalize("NFD", text)])
    assert composed @ decomposed > 0.9999


@pytest.mark.parametrize("name", MODELS)
def test_a_text_gets_the_same_vector_in_bulk_as_alone_in_another_thread(name):
    encoder = local.load(name)
    texts = [f"Order {number} " + "was late and " * (number * 7 % 11) for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(encoder.embed, ([text] for text in texts))
        together = encoder.embed(texts)
    assert (np.concatenate(list(alone)) * together).sum(axis=1).min() > 0.999


def test_a_short_text_is_its_own_passage(encoder):
    assert encoder.split(" Prefers e-mail\n") == [" Prefers e-mail\n"]


def test_passages_are_whole_sentences_that_overlap(encoder):
    parts = encoder.split(DIARY)
    assert len(parts) > 5
    assert all(part.startswith("On day") and part.endswith(".") for part in parts)
    assert all(f"On day {day} " in " ".join(parts) for day in range(200))
    assert all(later.split(".")[0] in earlier for earlier, later in pairwise(parts))


def test_a_passage_ends_with_its_paragraph_where_it_can(encoder):
    paragraph = "The parcel was late again this week. " * 18 + "That is all."
    assert encoder.split(f"{paragraph}\n\n{DIARY}")[0] == paragraph


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize(
    "text", [DIARY, "배송이늦어서환불을요청함" * 200, "配送が遅れました。" * 200], ids=len
)
def test_the_model_sees_the_very_end_of_a_long_text(name, text):
    encoder = local.load(name)
    one, other = encoder.embed([encoder.split(text + ending)[-1] for ending in (" zebra", " invoice")])
    assert one @ other < 0.99999


@settings(deadline=None)
@given(st.lists(st.sampled_from(["", " ", ". ", "\n", "\n\n", "。"]), min_size=1, max_size=300))
def test_passages_fit_and_lose_nothing(separators):
    letters = [chr(0xAC00 + number) for number in range(len(separators))]
    text = "".join(letter + separator for letter, separator in zip(letters, separators, strict=True))
    parts = passages.split(text, len, limit=40)
    assert all(len(part) <= 40 and part in text for part in parts)
    assert set(letters) <= set("".join(parts))


def test_a_cached_model_starts_without_the_hub_or_django(encoder):
    program = (
        "import sys; from facts.embedding import local;"
        "local.load(local.DEFAULT_MODEL).embed(['hello']);"
        "print(sorted({'huggingface_hub', 'django', 'torch'} & set(sys.modules)))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (result.stdout, result.stderr) == ("[]\n", "")


def test_two_processes_that_fetch_at_once_convert_once(empty_cache):
    program = "from facts.embedding import local; local.load(local.DEFAULT_MODEL)"
    processes = [
        subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True) for _ in range(2)
    ]
    messages = "".join(process.communicate()[1] for process in processes)
    assert [process.returncode for process in processes] == [0, 0]
    assert messages.count("Converting") == 1
    assert [path for path in empty_cache.iterdir() if path.is_dir()] == [MODELS[DEFAULT_MODEL].folder]


def test_a_failed_download_says_what_to_do(empty_cache, tmp_path):
    program = "from facts.embedding import local; local.fetch(local.DEFAULT_MODEL)"
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    result = subprocess.run([sys.executable, "-c", program], env=offline, capture_output=True, text=True)
    assert "ModelUnavailable: Could not download" in result.stderr
    assert f"With no network, copy {empty_cache}" in result.stderr


def test_a_download_that_is_not_the_pinned_one_is_named_and_not_cached(empty_cache, monkeypatch):
    def altered(model, name, revision, cache_dir):
        assert (revision, cache_dir.parent) == (MODELS[model].revision, empty_cache)
        cache_dir.mkdir()
        (cache_dir / name).write_text("{}")
        return cache_dir / name

    monkeypatch.setattr(download, "try_to_load_from_cache", lambda *file, revision: None)
    monkeypatch.setattr(download, "hf_hub_download", altered)
    for _ in range(2):
        with pytest.raises(ModelUnavailable, match=r"config\.json has the wrong checksum"):
            local.fetch(DEFAULT_MODEL)
    assert [path.suffix for path in empty_cache.iterdir() if path.is_dir()] == []


def test_an_unknown_model_is_refused_with_the_choices():
    with pytest.raises(ModelUnavailable, match=DEFAULT_MODEL):
        local.load("acme/unknown")

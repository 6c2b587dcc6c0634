import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from facts.embedding import local

QUERY = "Where does the customer live?"
FILLER = "The parcel was late again this week. " * 100


@pytest.fixture
def reranker():
    return local.load_reranker()


def run(program, **environment):
    command = [sys.executable, "-c", f"import sys; from facts.embedding import local; {program}"]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_scores_are_those_of_the_original_model(reranker):
    # From sentence-transformers' CrossEncoder, in float32.
    expected = {
        "The customer lives in Ulsan.": 6.15,
        "The customer moved house last spring.": -4.22,
        "Asked for a refund because delivery was late": -11.33,
    }
    scores = reranker.score(QUERY, list(expected))
    assert scores.dtype == np.float32
    np.testing.assert_allclose(scores, list(expected.values()), atol=0.4)


def test_a_text_gets_the_same_score_in_bulk_as_alone_in_another_thread(reranker):
    texts = [f"Customer {number} lives " + "far away and " * (number * 7 % 11) for number in range(40)]
    with ThreadPoolExecutor(4) as pool:
        alone = pool.map(lambda text: reranker.score(QUERY, [text])[0], texts)
        together = reranker.score(QUERY, texts)
    np.testing.assert_allclose(together, list(alone), atol=0.3)


@pytest.mark.parametrize("text", ["", "울산에 살아요 🙂", "a\x00b", "half \ud83d a pair", FILLER], ids=len)
def test_any_query_and_text_give_a_score(reranker, text):
    assert np.isfinite(reranker.score(text, [text, "Lives in Ulsan"])).tolist() == [True, True]


def test_a_long_text_is_scored_by_its_start(reranker):
    answer = "The customer lives in Ulsan. "
    first, last, absent = reranker.score(QUERY, [answer + FILLER, FILLER + answer, FILLER])
    assert first > last == absent


def test_no_texts_give_no_scores(reranker):
    assert reranker.score(QUERY, []).shape == (0,)


def test_the_model_is_loaded_once(reranker):
    assert local.load_reranker() is reranker


def test_the_tokenizer_is_imported_only_with_the_reranker(reranker):
    report = "print({'tokenizers', 'huggingface_hub', 'torch'} & set(sys.modules))"
    assert run(f"{report}; local.load_reranker(); {report}").stdout == "set()\n{'tokenizers'}\n"


def test_the_first_use_fetches_the_model_and_later_damage_is_named(tmp_path):
    program = f"print(local.load_reranker().score({QUERY!r}, ['The customer lives in Ulsan.'])[0])"
    assert float(run(program, MEMORY_ADMIN_CACHE=str(tmp_path)).stdout) == pytest.approx(6.15, abs=0.4)
    next(tmp_path.rglob("tokenizer.json")).write_text("{")
    message = run(program, MEMORY_ADMIN_CACHE=str(tmp_path)).stderr
    assert "ModelUnavailable: Could not load the reranking model" in message


def test_a_failed_download_names_the_model(tmp_path):
    empty = {"MEMORY_ADMIN_CACHE": str(tmp_path), "HF_HUB_CACHE": str(tmp_path / "hub")}
    message = run("local.load_reranker()", HF_HUB_OFFLINE="1", **empty).stderr
    assert "ModelUnavailable: Could not download the reranking model cross-encoder/" in message

from collections import Counter
from pathlib import Path

import pytest

from runs.extraction.support import Support, support

LINES = Path(__file__).with_name("support_pairs.txt").read_text().splitlines()
ROWS = [[part.strip() for part in line.split("|")] for line in LINES if not line.startswith("#")]


@pytest.mark.parametrize("rows", [ROWS[::2], ROWS[1::2]], ids=["tuned on", "held out"])
def test_most_true_rewrites_pass_and_few_false_ones(rows):
    true, false = Counter[Support](), Counter[Support]()
    for context, quote, supported, unsupported in rows:
        true[support(supported, quote, [context] if context else [])] += 1
        false[support(unsupported, quote, [context] if context else [])] += 1
    print(f"true: {true}\nfalse: {false}")

    assert true[Support.FULL] >= 0.75 * len(rows)
    assert true[Support.NONE] <= 0.05 * len(rows)
    assert false[Support.FULL] <= 0.15 * len(rows)


@pytest.mark.parametrize("content", ["?", "…", "가" * 2_000, "9" * 400, "word " * 390])
def test_a_sentence_that_cannot_be_read_is_not_supported(content):
    assert support(content, "I own a canoe") != Support.FULL

import cProfile
import pstats
import random

import pytest

from facts.differences import differences, sides


def edited(lines, every):
    return "".join("x\n" if number % every == 1 else line for number, line in enumerate(lines))


def cycle(kinds):
    return [f"{number % kinds}\n" for number in range(6_000)]


def text(spans):
    return "".join(words for _how, words in spans)


@pytest.mark.parametrize(("kinds", "every"), [(1, 50), (7, 3), (110, 2), (110, 50)])
def test_repeating_lines_take_work_in_step_with_their_length(kinds, every):
    """Counted in calls, which do not depend on the machine."""
    old, new = "".join(cycle(kinds)), edited(cycle(kinds), every)
    with cProfile.Profile() as profile:
        differences(old, new)
    assert pstats.Stats(profile).total_calls < 150 * (len(old) + len(new))


@pytest.mark.parametrize("kinds", [7, 110])
def test_a_few_edits_among_repeating_lines_are_marked_alone(kinds):
    spans = differences("".join(cycle(kinds)), edited(cycle(kinds), 2_000))
    assert text(span for span in spans if span[0] == "added") == "xxx"


def test_both_texts_can_be_read_back_from_any_comparison(monkeypatch):
    chance = random.Random(1)
    for steps in range(300):
        monkeypatch.setattr("facts.differences.STEPS_PER_ITEM", steps % 3)
        old, new = ("".join(chance.choices("ab \n", k=chance.randrange(60))) for _side in "ab")
        assert tuple(map(text, sides(old, new))) == (old, new)

"""Text handling on long, awkward input at two sizes: `python -m benchmarks.faults.linear`."""

import argparse
import time
from collections.abc import Callable
from datetime import UTC, datetime

from benchmarks.faults.harness import Verdict
from facts.embedding.remote import RemoteEncoder
from facts.meaning import compare
from runs.extraction import builtin
from runs.extraction.types import Attribute, Message, Transcript
from spaces.masking import mask, mask_turns

GROWTH = 4
# Linear time grows 4 times, and quadratic 16. Below the floor, a ratio is mostly noise.
ALLOWED, FLOOR_SECONDS = 8, 0.05
NETWORK_IS_SLOWER = 20
UNITS = [
    "a", " ", "\n", "1", "1 ", "1-", "1.", "1,", "a@", "a.", "@a.", "(", '"', '{"a":', "[", "# a\n", "A ", "Aa ",
    "not ", "and ", ", ", "?", "I am ", "I live in Ulsan and ", "my card is 4111 ", "password ", "next Monday ",
    "twenty one ", "가", "저는 ", "안 ", "일이삼 ", "비밀번호는 ", "e\u0301", "\u0301", "\u200b", "😀",
    "double oh um ", "hundred ", "일", "pin 123 ", "password is a1 ", "a at b dot ", "골뱅이 ", "eyJ", "sk-",
]  # fmt: skip
NOW = datetime(2026, 1, 5, tzinfo=UTC)
WANTED = [Attribute("city", "City", "text"), Attribute("age", "Age", "number")]


def extract_talk(text: str) -> None:
    turns = [Message("agent", text), Message("customer", text), Message("tool", text)]
    transcript = Transcript(NOW, turns, briefed=[text], attributes=WANTED)
    builtin.extract(transcript)


STAGES: dict[str, Callable[[str], object]] = {
    "masking": lambda text: (mask(text), mask_turns(["What is your card number?", text])),
    "masking, many turns": lambda text: mask_turns(
        [text[start : start + 100] for start in range(0, len(text), 100)]
    ),
    "meaning guard": lambda text: compare(f"{text} tea", f"{text} coffee", 0.95),
    "splitting": RemoteEncoder("any").split,
    "extraction, talk": extract_talk,
    "extraction, document": lambda text: builtin.extract(Transcript(NOW, document=text)),
}


def seconds(stage: Callable[[str], object], unit: str, size: int) -> float:
    started = time.process_time()
    stage(unit * (size // len(unit)) + "x")
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--characters", type=int, default=40_000, help="the larger size")
    characters, verdict = parser.parse_args().characters, Verdict()
    for name, stage in STAGES.items():
        size = characters // NETWORK_IS_SLOWER if name.startswith("extraction") else characters
        stage("I live in Ulsan. 저는 울산에 살아요.")  # Loads what is loaded once.
        times = {unit: (seconds(stage, unit, size // GROWTH), seconds(stage, unit, size)) for unit in UNITS}
        growth = {unit: long / max(short, FLOOR_SECONDS / GROWTH) for unit, (short, long) in times.items()}
        for unit, ratio in growth.items():
            verdict.expect(ratio <= ALLOWED, f"{name} on {unit!r}: {ratio:.1f}×, {times[unit][1]:.2f} s")
        slowest = max(long for _short, long in times.values())
        print(f"{name:21} at worst {slowest:.2f} s, and {max(growth.values()):.1f}× for {GROWTH}× the text")
    verdict.exit()


if __name__ == "__main__":
    main()

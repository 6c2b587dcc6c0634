"""Which facts a request to forget is about. Most of its words only ask, so they are discounted."""

from collections.abc import Sequence
from functools import cache

from facts.embedding.embedders import Vectors, built_in
from facts.overlap import share_in, weighted

ABOUT_NOTHING = (
    "Please forget what I said about that.",
    "can you delete that from my record",
    "remove the note about it",
    "erase my info",
    "그 얘기는 잊어 주세요",
    "저번에 말한 거 기록에서 지워 주세요",
    "저장된 정보 좀 삭제해 줘",
    "그건 빼 주세요",
    "있다는 거 없애 주세요",
)
# A score is how much nearer a text is to this request than to those, plus this much of the subject that it names.
NAMED_BONUS = 0.3
MEANT, NEARLY_AS_WELL = 0.16, 0.1


def meant_by(
    request: str, texts: Sequence[str], least: float = MEANT, margin: float = NEARLY_AS_WELL
) -> list[int]:
    """Their places among the texts."""
    asking, vectors = weighted(" ".join(ABOUT_NOTHING)), built_in().embed([request, *texts])
    subject = {word: weight for word, weight in weighted(request).items() if word not in asking}
    scores = [
        nearness + NAMED_BONUS * share_in(subject, weighted(text))
        for text, nearness in zip(texts, vectors[1:] @ (vectors[0] - any_request()), strict=True)
    ]
    bar = max(least, max(scores, default=0) - margin)
    return [place for place, score in enumerate(scores) if score >= bar]


@cache
def any_request() -> Vectors:
    return built_in().embed(ABOUT_NOTHING).mean(axis=0)

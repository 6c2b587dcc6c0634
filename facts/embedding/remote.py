"""Turns text into vectors with any OpenAI-compatible embeddings endpoint."""

import json
import re
from base64 import b64decode
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from facts.embedding import passages
from facts.endpoints import Endpoint

PREFIX = "openai:"
ENDPOINT = Endpoint("embedding", "MEMORY_ADMIN_EMBEDDING", default_timeout=10)

# Some self-hosted servers take no more by default.
BATCH_TEXTS = 32
# Many models stop at 512, and add a few tokens of their own.
PASSAGE_TOKENS = 480
LETTER_OR_SPACE = re.compile(r"[A-Za-z ]")


def is_configured() -> bool:
    return ENDPOINT.is_configured()


class RemoteEncoder:
    """Safe to share between threads. The model may be named with or without `PREFIX`."""

    def __init__(self, model_name: str) -> None:
        self.model_name = model_name.removeprefix(PREFIX)

    def embed(self, texts: Sequence[str], as_query: bool = False) -> NDArray[np.float32]:
        """One unit vector a text. A server may refuse a long text: `split` it first."""
        if not texts:
            return np.empty((0, 0), dtype=np.float32)
        prefix = ENDPOINT.setting("QUERY_PREFIX" if as_query else "PASSAGE_PREFIX")
        texts = [prefix + text for text in texts]
        batches = (texts[start : start + BATCH_TEXTS] for start in range(0, len(texts), BATCH_TEXTS))
        return _normalize([vector for batch in batches for vector in self._request(batch)])

    def split(self, text: str) -> list[str]:
        """The text itself if it fits comfortably, or else overlapping passages that cover it."""
        return passages.split(text, _half_tokens, 2 * PASSAGE_TOKENS)

    def _request(self, texts: Sequence[str]) -> list[NDArray[np.float64]]:
        # Servers refuse an empty text, and half of a surrogate pair cannot be sent as UTF-8.
        inputs = [text.encode(errors="replace").decode() or " " for text in texts]
        # The raw response, because the client trusts the body's shape and builds an object for each item.
        response = ENDPOINT.call(
            lambda client: client.embeddings.with_raw_response.create(
                model=self.model_name, input=inputs, encoding_format="float"
            )
        )
        return _read(response.content, len(texts))


def _read(body: bytes, count: int) -> list[NDArray[np.float64]]:
    try:
        items = json.loads(body)["data"]
        vectors = {item.get("index", place): _decode(item["embedding"]) for place, item in enumerate(items)}
    except (json.JSONDecodeError, UnicodeDecodeError):
        raise ENDPOINT.failure(f"did not answer with JSON. Check {ENDPOINT.prefix}_URL") from None
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        raise ENDPOINT.failure("did not answer with a list of embeddings") from None
    if len(items) != count:
        raise ENDPOINT.failure(f"gave the wrong number of vectors: {len(items)} instead of {count}")
    if vectors.keys() != set(range(count)):
        raise ENDPOINT.failure("numbered its vectors wrongly")
    return [vectors[index] for index in range(count)]


def _decode(embedding: str | list[float]) -> NDArray[np.float64]:
    if isinstance(embedding, str):
        return np.frombuffer(b64decode(embedding, validate=True), dtype="<f4").astype(np.float64)
    return np.fromiter(map(float, embedding), dtype=np.float64)


def _normalize(rows: list[NDArray[np.float64]]) -> NDArray[np.float32]:
    if len({len(row) for row in rows}) > 1:
        raise ENDPOINT.failure("gave vectors of different lengths")
    vectors = np.stack(rows)
    norms = np.linalg.norm(vectors, axis=1, keepdims=True)
    if not np.isfinite(norms).all():
        raise ENDPOINT.failure("gave a vector that is not finite")
    if not norms.all():
        raise ENDPOINT.failure("gave a vector that is empty or all zeros")
    return (vectors / norms).astype(np.float32)


def _half_tokens(text: str) -> int:
    """A high guess for an unknown tokenizer: half a token for a Latin letter or space, one for any other byte."""
    return 2 * len(text.encode(errors="replace")) - len(LETTER_OR_SPACE.findall(text))

"""The lower layers of a converted model, run in NumPy.

CTranslate2 gives only the last layer's output, and a second model would need its own 96 MB of word vectors. This reads
the same file: the layers once, and each word's vector when it is needed.
"""

import os
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from facts.embedding.embedders import built_in

HEADS = 12
EPSILON = 1e-12
DTYPES = ("float32", "int8", "int16", "int32", "float16")
WORDS = "embeddings_0/weight"

Floats = NDArray[np.float32]
# Additions to a layer's weights: `NAME/down` and `NAME/up` of low rank for a matrix, or a new value for a vector.
Adapter = Mapping[str, Floats]


class Layers:
    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            self._places = _variables(file)
        self._loaded: dict[str, NDArray[Any]] = {}

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._loaded:
            offset, dtype, shape = self._places[name]
            self._loaded[name] = np.fromfile(self._path, dtype, int(np.prod(shape)), offset=offset).reshape(
                shape
            )
        return self._loaded[name]

    def word_vectors(self, tokens: Sequence[int]) -> Floats:
        offset, _dtype, (_count, width) = self._places[WORDS]
        with self._path.open("rb", buffering=0) as file:
            rows = b"".join(os.pread(file.fileno(), width, offset + token * width) for token in tokens)
        return np.frombuffer(rows, np.int8).reshape(-1, width) / self[f"{WORDS}_scale"][list(tokens), None]

    def run(self, rows: Sequence[Floats], depth: int, adapter: Adapter) -> list[Floats]:
        """From each row's word vectors, its tokens' vectors after `depth` layers."""
        ends = np.cumsum([len(row) for row in rows])[:-1]
        positions = self["position_encodings/encodings"]
        states = self._norm(
            np.concatenate([row + positions[: len(row)] for row in rows]), "layernorm_embedding", adapter
        )
        for layer in range(depth):
            attention, ffn = f"layer_{layer}/self_attention", f"layer_{layer}/ffn"
            projected = np.split(self._linear(states, f"{attention}/linear_0", adapter), ends)
            states += self._linear(
                np.concatenate([*map(_attend, projected)]), f"{attention}/linear_1", adapter
            )
            states = self._norm(states, f"{attention}/layer_norm", adapter)
            states += self._linear(
                _gelu(self._linear(states, f"{ffn}/linear_0", adapter)), f"{ffn}/linear_1", adapter
            )
            states = self._norm(states, f"{ffn}/layer_norm", adapter)
        return np.split(states, ends)

    def _vector(self, name: str, adapter: Adapter) -> Floats:
        return adapter[name] if name in adapter else self[name]

    def _linear(self, states: Floats, name: str, adapter: Adapter) -> Floats:
        result = states @ self[f"{name}/weight"].astype(np.float32).T
        result /= self[f"{name}/weight_scale"]
        if f"{name}/down" in adapter:
            result += states @ adapter[f"{name}/down"] @ adapter[f"{name}/up"]
        result += self._vector(f"{name}/bias", adapter)
        return result

    def _norm(self, states: Floats, name: str, adapter: Adapter) -> Floats:
        centred = states - states.mean(axis=1, keepdims=True)
        centred /= np.sqrt(np.square(centred).mean(axis=1, keepdims=True) + EPSILON)
        return centred * self._vector(f"{name}/gamma", adapter) + self._vector(f"{name}/beta", adapter)


@cache
def built_in_layers() -> Layers:
    return Layers(built_in().folder / "model.bin")


def _attend(projected: Floats) -> Floats:
    queries, keys, values = projected.reshape(len(projected), 3, HEADS, -1).transpose(1, 2, 0, 3)
    scores = queries * queries.shape[-1] ** -0.5 @ keys.transpose(0, 2, 1)
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return (odds @ values / odds.sum(axis=-1, keepdims=True)).transpose(1, 0, 2).reshape(len(projected), -1)


def _gelu(states: Floats) -> Floats:
    states *= 0.5 + 0.5 * np.tanh(states * (0.7978846 + 0.0356774 * states * states))
    return states


def _variables(file: BinaryIO) -> dict[str, tuple[int, str, tuple[int, ...]]]:
    """Where each one is in CTranslate2's file, with its type and shape."""

    def number(form: str) -> int:
        return struct.unpack(form, file.read(struct.calcsize(form)))[0]

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _architecture, _revision = number("I"), text(), number("I")
    places = {}
    for _ in range(number("I")):
        name, shape = text(), tuple(number("I") for _ in range(number("B")))
        dtype, size = DTYPES[number("B")], number("I")
        places[name.removeprefix("encoder/")] = file.tell(), dtype, shape
        file.seek(size, os.SEEK_CUR)
    return places

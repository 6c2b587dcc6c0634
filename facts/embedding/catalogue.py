"""The models that run on this machine's CPU."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal


class ModelUnavailable(Exception):
    """The model cannot be used. The message names the cause and what to do about it."""


@dataclass(frozen=True)
class LocalModel:
    """A BERT-shaped encoder on the Hugging Face Hub that uses XLM-RoBERTa's vocabulary."""

    tokenizer_file: ClassVar[str] = "sentencepiece.bpe.model"

    name: str
    max_tokens: int
    download_megabytes: int
    dimensions: int
    pooling: Literal["cls", "mean"]

    def __str__(self) -> str:
        return f"embedding model {self.name}"


DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"

MODELS: Mapping[str, LocalModel] = {
    model.name: model
    for model in [
        LocalModel(DEFAULT_MODEL, dimensions=384, max_tokens=512, pooling="cls", download_megabytes=220),
        LocalModel(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            dimensions=384,
            max_tokens=128,
            pooling="mean",
            download_megabytes=480,
        ),
    ]
}

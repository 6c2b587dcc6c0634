"""The models that run on this machine's CPU."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar, Literal


class ModelUnavailable(Exception):
    """The model cannot be used. The message names the cause and what to do about it."""


@dataclass(frozen=True)
class HubModel:
    """A BERT-shaped network on the Hugging Face Hub."""

    role: ClassVar[str]
    tokenizer_file: ClassVar[str]

    name: str
    max_tokens: int
    download_megabytes: int

    def __str__(self) -> str:
        return f"{self.role} model {self.name}"


@dataclass(frozen=True)
class LocalModel(HubModel):
    """An encoder that uses XLM-RoBERTa's vocabulary."""

    role = "embedding"
    tokenizer_file = "sentencepiece.bpe.model"

    dimensions: int
    pooling: Literal["cls", "mean"]


@dataclass(frozen=True)
class CrossEncoder(HubModel):
    """A classifier that reads a query and a text together, and gives one score."""

    role = "reranking"
    tokenizer_file = "tokenizer.json"


# The model takes 512 tokens, but a caller waits while dozens of texts are read.
RERANKER = CrossEncoder("cross-encoder/ms-marco-MiniLM-L6-v2", max_tokens=256, download_megabytes=90)
CLASSIFIER_FILE = "classifier.json"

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

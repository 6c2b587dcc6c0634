"""The models that run on this machine's CPU."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, Literal

import platformdirs


class ModelUnavailable(Exception):
    """The model cannot be used. The message names the cause and what to do about it."""


def cache_folder() -> Path:
    chosen = os.environ.get("MEMORY_ADMIN_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("memory-admin")


@dataclass(frozen=True)
class LocalModel:
    """A BERT-shaped encoder on the Hugging Face Hub that uses XLM-RoBERTa's vocabulary."""

    tokenizer_file: ClassVar[str] = "sentencepiece.bpe.model"

    name: str
    # Stored vectors and the trained weights fit these exact files, whatever the hub serves later.
    revision: str
    sha256: Mapping[str, str] = field(hash=False)
    max_tokens: int
    download_megabytes: int
    dimensions: int
    pooling: Literal["cls", "mean"]

    def __str__(self) -> str:
        return f"embedding model {self.name}"

    @property
    def folder(self) -> Path:
        """Where it is kept once converted."""
        return cache_folder() / "models" / f"{self.name.replace('/', '--')}--int8"


VOCABULARY_SHA256 = "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"
DEFAULT_MODEL = "ibm-granite/granite-embedding-107m-multilingual"

MODELS: Mapping[str, LocalModel] = {
    model.name: model
    for model in [
        LocalModel(
            DEFAULT_MODEL,
            revision="d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
            sha256={
                "config.json": "aa3b6a5d1d6efeacdb844fb8ba773556463af2195003ad5e70a6f014d11be9cf",
                LocalModel.tokenizer_file: VOCABULARY_SHA256,
                "model.safetensors": "ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283",
            },
            dimensions=384,
            max_tokens=512,
            pooling="cls",
            download_megabytes=220,
        ),
        LocalModel(
            "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            revision="e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
            sha256={
                "config.json": "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
                LocalModel.tokenizer_file: VOCABULARY_SHA256,
                "model.safetensors": "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
            },
            dimensions=384,
            max_tokens=128,
            pooling="mean",
            download_megabytes=480,
        ),
    ]
}

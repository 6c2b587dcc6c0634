"""The built-in models: fetched once for each user, loaded once for each process."""

import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from facts.embedding.catalogue import DEFAULT_MODEL, MODELS, LocalModel, ModelUnavailable
from facts.embedding.encoder import Encoder

__all__ = [
    "DEFAULT_MODEL",
    "MODELS",
    "Encoder",
    "ModelUnavailable",
    "fetch",
    "load",
]

MAX_DEFAULT_THREADS = 4

# A lock for each model, so that downloading one does not hold up queries to another.
_locks: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def fetch(name: str) -> Path:
    """The folder of the converted model, which is downloaded first if the cache lacks it."""
    if name not in MODELS:
        raise ModelUnavailable(f"There is no built-in model {name!r}. Choose one of: {', '.join(MODELS)}.")
    return _fetch(MODELS[name])


def load(name: str) -> Encoder:
    with _locks[name]:
        return _open_encoder(name)


def _fetch(model: LocalModel) -> Path:
    if not model.folder.is_dir():
        from facts.embedding.download import install  # noqa: PLC0415 (slow to import, and needed once)

        install(model)
    return model.folder


@cache
def _open_encoder(name: str) -> Encoder:
    folder = fetch(name)
    with _explaining_damage(MODELS[name], folder):
        return Encoder(MODELS[name], folder, _threads())


@contextmanager
def _explaining_damage(model: LocalModel, folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, ValueError) as error:
        raise ModelUnavailable(
            f"Could not load the {model}: {error}. Delete {folder} to have it fetched again."
        ) from error


def _threads() -> int:
    setting = os.environ.get("MEMORY_ADMIN_THREADS")
    if not setting:
        return min(os.cpu_count() or 1, MAX_DEFAULT_THREADS)
    if not setting.isdecimal() or int(setting) < 1:
        raise ModelUnavailable(f"MEMORY_ADMIN_THREADS is {setting!r}. Set it to a whole number, 1 or more.")
    return int(setting)

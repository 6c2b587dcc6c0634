"""Brings a model from the Hugging Face Hub into the cache."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download, try_to_load_from_cache

from facts.embedding.catalogue import LocalModel, ModelUnavailable, cache_folder
from facts.embedding.conversion import convert


def install(model: LocalModel) -> None:
    """Create the model's folder, whole or not at all. Of several processes, one works and the others wait."""
    folder = model.folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            if not folder.is_dir():
                _build(model, folder)
    except OSError as error:
        raise ModelUnavailable(
            f"Could not save the embedding model in {folder.parent}: {error}. "
            "Make room there, or set MEMORY_ADMIN_CACHE to a folder that you can write to."
        ) from error


def _build(model: LocalModel, folder: Path) -> None:
    print(f"Fetching the {model} ({model.download_megabytes} MB, once)", file=sys.stderr)
    downloads = folder.with_name(f"{folder.name}.download")
    files = {name: _obtain(model, name, downloads) for name in model.sha256}
    print("Converting it for the CPU", file=sys.stderr)
    partial = folder.with_name(f"{folder.name}.partial")
    partial.mkdir(exist_ok=True)
    convert(files["config.json"], files["model.safetensors"], partial)
    shutil.copyfile(files[model.tokenizer_file], partial / model.tokenizer_file)
    partial.rename(folder)
    shutil.rmtree(downloads, ignore_errors=True)


def _obtain(model: LocalModel, name: str, downloads: Path) -> Path:
    """The hub client's own cache is read if it has the file, and never written."""
    cached = try_to_load_from_cache(model.name, name, revision=model.revision)
    if isinstance(cached, str) and _digest(Path(cached)) == model.sha256[name]:
        return Path(cached)
    file = _download(model, name, downloads)
    if _digest(file) != model.sha256[name]:
        shutil.rmtree(downloads, ignore_errors=True)
        raise ModelUnavailable(
            f"The download of {model.name} is damaged or altered: {name} has the wrong checksum. "
            f"Try again. A mirror in HF_ENDPOINT must serve revision {model.revision} unchanged."
        )
    return file


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _download(model: LocalModel, name: str, downloads: Path) -> Path:
    # The client's transfer library keeps files of its own, and takes no argument for where.
    os.environ.setdefault("HF_XET_CACHE", str(cache_folder() / "xet"))
    try:
        return Path(hf_hub_download(model.name, name, revision=model.revision, cache_dir=downloads))
    # The hub's client lets through the errors of whichever transport it chose, and they share no base.
    except Exception as error:
        raise ModelUnavailable(
            f"Could not download the {model}: {error.__cause__ or error}\n"
            "Check the connection to the Hugging Face Hub and try again; HTTPS_PROXY sets a proxy and "
            f"HF_ENDPOINT a mirror. With no network, copy {model.folder} from a machine that has it."
        ) from error

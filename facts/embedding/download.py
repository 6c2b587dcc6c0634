"""Brings a model from the Hugging Face Hub into the cache."""

import shutil
import sys
from pathlib import Path

from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors import SafetensorError

from facts.embedding.catalogue import LocalModel, ModelUnavailable
from facts.embedding.conversion import convert


def install(model: LocalModel, folder: Path) -> None:
    """Create `folder`, whole or not at all. Of several processes, one works and the others wait."""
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
    config, tokenizer, weights = (
        _download(model, file, folder) for file in ("config.json", model.tokenizer_file, "model.safetensors")
    )
    print("Converting it for the CPU", file=sys.stderr)
    partial = folder.with_name(f"{folder.name}.partial")
    partial.mkdir(exist_ok=True)
    try:
        convert(config, weights, partial)
    except (SafetensorError, ValueError, KeyError) as error:
        raise ModelUnavailable(
            f"The download of {model.name} is damaged: {error}. Delete {weights.parents[2]} and try again."
        ) from error
    shutil.copyfile(tokenizer, partial / model.tokenizer_file)
    partial.rename(folder)


def _download(model: LocalModel, file: str, folder: Path) -> Path:
    try:
        return Path(hf_hub_download(model.name, file))
    # The hub's client lets through the errors of whichever transport it chose, and they share no base.
    except Exception as error:
        raise ModelUnavailable(
            f"Could not download the {model}: {error.__cause__ or error}\n"
            "Check the connection to the Hugging Face Hub and try again; HTTPS_PROXY sets a proxy and "
            f"HF_ENDPOINT a mirror. With no network, copy {folder} from a machine that has it."
        ) from error

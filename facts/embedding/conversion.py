"""Fills CTranslate2's encoder from a safetensors file. Its own converter would need PyTorch."""

import json
from pathlib import Path

import ml_dtypes  # noqa: F401 (the import teaches NumPy to read bfloat16)
import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import LayerNormSpec, LinearSpec
from numpy.typing import NDArray
from safetensors import safe_open


class Weights:
    def __init__(self, path: Path) -> None:
        self._file = safe_open(path, framework="numpy")

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return self._file.get_tensor(name).astype(np.float32, copy=False)

    def fill_linear(self, spec: LinearSpec, *names: str) -> None:
        spec.weight = np.concatenate([self[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([self[f"{name}.bias"] for name in names])

    def fill_norm(self, spec: LayerNormSpec, name: str) -> None:
        spec.gamma = self[f"{name}.weight"]
        spec.beta = self[f"{name}.bias"]


def convert(config_file: Path, weights_file: Path, folder: Path) -> None:
    """Write the model, quantised to int8, into `folder`."""
    config = json.loads(config_file.read_bytes())
    weights = Weights(weights_file)
    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    # RoBERTa numbers its positions from just after the padding token.
    first_position = config["pad_token_id"] + 1 if config["model_type"] == "xlm-roberta" else 0
    _fill_embeddings(encoder, weights, first_position)
    _fill_layers(encoder, weights)

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The encoder is given token ids. Only validation wants a vocabulary, which would take 30 MB once loaded.
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.validate()
    spec.register_vocabulary([])
    spec.optimize(quantization="int8")
    spec.save(str(folder))


def _fill_embeddings(encoder: specs.TransformerEncoderSpec, weights: Weights, first_position: int) -> None:
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    positions = weights["embeddings.position_embeddings.weight"][first_position:]
    token_types = weights["embeddings.token_type_embeddings.weight"]
    # Every token has type 0, so that one vector is added to the positions once and for all.
    encoder.position_encodings.encodings = positions + token_types[0]
    weights.fill_norm(encoder.layernorm_embedding, "embeddings.LayerNorm")


def _fill_layers(encoder: specs.TransformerEncoderSpec, weights: Weights) -> None:
    for number, layer in enumerate(encoder.layer):
        name = f"encoder.layer.{number}"
        projections = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        weights.fill_linear(layer.self_attention.linear[0], *projections)
        weights.fill_linear(layer.self_attention.linear[1], f"{name}.attention.output.dense")
        weights.fill_norm(layer.self_attention.layer_norm, f"{name}.attention.output.LayerNorm")
        weights.fill_linear(layer.ffn.linear_0, f"{name}.intermediate.dense")
        weights.fill_linear(layer.ffn.linear_1, f"{name}.output.dense")
        weights.fill_norm(layer.ffn.layer_norm, f"{name}.output.LayerNorm")

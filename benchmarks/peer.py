"""Runs one peer as a library, in the peers' own environment: `peer.py NAME STATE`.

Each line of input is a call, `write` or `recall`, and its rows. Each line of output is their times.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import torch

os.environ.update(MEM0_TELEMETRY="False", LANGSMITH_TRACING="false", HF_HUB_DISABLE_TELEMETRY="1")
MODEL = "ibm-granite/granite-embedding-107m-multilingual"
Call = Callable[[dict[str, Any]], object]


def model_options() -> dict[str, Any]:
    """The weights are bfloat16, which is several times slower than float32 on a CPU without AVX-512."""

    has_avx512 = torch.backends.cpu.get_cpu_capability() == "AVX512"
    return {"device": "cpu", "model_kwargs": {"dtype": "auto" if has_avx512 else "float32"}}


def mem0(folder: str) -> tuple[Call, Call]:
    os.environ["MEM0_DIR"] = folder
    from mem0 import Memory  # noqa: PLC0415 (only one peer is loaded)

    memory = Memory.from_config(
        {
            "embedder": {
                "provider": "huggingface",
                "config": {"model": MODEL, "model_kwargs": model_options()},
            },
            "llm": {"provider": "openai", "config": {"api_key": "never used, as nothing is inferred"}},
            "vector_store": {
                "provider": "qdrant",
                "config": {"path": f"{folder}/qdrant", "on_disk": True, "embedding_model_dims": 384},
            },
            "history_db_path": f"{folder}/history.db",
        }
    )
    return (
        lambda fact: memory.add(
            fact["content"], user_id=fact["scope"]["user"], metadata=fact["metadata"], infer=False
        ),
        lambda question: memory.search(
            question["query"], filters={"user_id": question["scope"]["user"]}, top_k=10
        ),
    )


def langgraph(database: str) -> tuple[Call, Call]:
    import psycopg  # noqa: PLC0415
    from langgraph.store.postgres import PostgresStore  # noqa: PLC0415
    from sentence_transformers import SentenceTransformer  # noqa: PLC0415

    model = SentenceTransformer(MODEL, **model_options())
    connection = psycopg.connect(database, autocommit=True, row_factory=psycopg.rows.dict_row)
    store = PostgresStore(
        connection,
        index={"dims": 384, "embed": lambda texts: model.encode(texts).tolist(), "fields": ["text"]},
    )
    store.setup()
    return (
        lambda fact: store.put((fact["scope"]["user"],), fact["metadata"]["ref"], {"text": fact["content"]}),
        lambda question: store.search((question["scope"]["user"],), query=question["query"], limit=10),
    )


def main(name: str, state: str) -> None:
    calls = dict(zip(("write", "recall"), {"mem0": mem0, "langgraph": langgraph}[name](state), strict=True))
    for line in sys.stdin:
        call, rows = json.loads(line)
        milliseconds = []
        for row in rows:
            started = time.perf_counter()
            calls[call](row)
            milliseconds.append(1000 * (time.perf_counter() - started))
        print(json.dumps(milliseconds), file=sys.__stdout__, flush=True)


if __name__ == "__main__":
    sys.stdout = sys.stderr  # What a library prints is not an answer.
    main(*sys.argv[1:])

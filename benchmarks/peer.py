"""Runs one peer as a library, in the peers' own environment, and prints its figures as JSON.

`peer.py NAME DATA_FOLDER STATE` fills and measures it. With a fourth argument it only answers one search.
"""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ.update(MEM0_TELEMETRY="False", LANGSMITH_TRACING="false", HF_HUB_DISABLE_TELEMETRY="1")
MODEL = "ibm-granite/granite-embedding-107m-multilingual"
Call = Callable[[dict[str, Any]], object]


def mem0(folder: str) -> tuple[Call, Call]:
    os.environ["MEM0_DIR"] = folder
    from mem0 import Memory  # noqa: PLC0415 (only one peer is loaded)

    memory = Memory.from_config(
        {
            "embedder": {"provider": "huggingface", "config": {"model": MODEL}},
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

    model = SentenceTransformer(MODEL, device="cpu")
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


def median(call: Call, path: Path, every: int = 1) -> float:
    seconds = []
    for line in path.read_text(encoding="utf-8").splitlines()[::every]:
        started = time.perf_counter()
        call(json.loads(line))
        seconds.append(time.perf_counter() - started)
    return 1000 * statistics.median(seconds)


def main(name: str, data: str, state: str, only_start: str = "") -> None:
    write, search = {"mem0": mem0, "langgraph": langgraph}[name](state)
    if only_start:
        search({"query": "Where did they go?", "scope": {"user": "conv0"}})
        print(json.dumps({"answered_at": time.time()}))
        return
    import psutil  # noqa: PLC0415

    figures = {
        "write": median(write, Path(data, "recall-en.facts.jsonl")),
        "recall": median(search, Path(data, "recall-en.questions.jsonl"), every=2),
    }
    print(json.dumps(figures | {"megabytes": psutil.Process().memory_full_info().pss / 1e6}))


if __name__ == "__main__":
    main(*sys.argv[1:])

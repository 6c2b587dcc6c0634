"""LangGraph's long-term store, kept in a space."""

import asyncio
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from langgraph.store.base import (
    BaseStore,
    GetOp,
    Item,
    ListNamespacesOp,
    Op,
    PutOp,
    Result,
    SearchItem,
    SearchOp,
    TTLConfig,
    get_text_at_path,
)

from memory_admin_client.client import PAGE_SIZE, Client
from memory_admin_client.connection import as_json, path
from memory_admin_client.errors import BadArgument
from memory_admin_client.outbox import logger
from memory_admin_client.shapes import Json, Scope


class MemoryAdminStore(BaseStore):
    """A batch is done in order, one operation at a time. Failures are raised, as any store's are."""

    supports_ttl = True

    def __init__(
        self,
        url: str | None = None,
        key: str | None = None,
        *,
        space: str,
        scope: Scope | None = None,
        ttl: TTLConfig | None = None,
        timeout: float = 30,
    ) -> None:
        self.client = Client(url, key, timeout=timeout)
        self.space, self.scope, self.ttl_config = space, scope, ttl

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        return [self._do(op) for op in ops]

    async def abatch(self, ops: Iterable[Op]) -> list[Result]:
        return await asyncio.to_thread(self.batch, list(ops))

    def _do(self, op: Op) -> Result:
        if isinstance(op, GetOp):
            found = self._post("get", namespace=op.namespace, key=op.key, refresh_ttl=op.refresh_ttl)["item"]
            return Item(**fields_of(found)) if found else None
        if isinstance(op, SearchOp):
            asked = {"query": op.query, "filter": op.filter, "refresh_ttl": op.refresh_ttl}
            items = self._list("search", op.offset, op.limit, prefix=op.namespace_prefix, **asked)
            return [SearchItem(**fields_of(each), score=each["score"]) for each in items]
        if isinstance(op, ListNamespacesOp):
            conditions = [{"at": each.match_type, "path": each.path} for each in op.match_conditions or ()]
            asked = {"conditions": conditions, "max_depth": op.max_depth}
            return [tuple(each) for each in self._list("namespaces", op.offset, op.limit, **asked)]
        if not isinstance(op, PutOp):
            raise BadArgument(f"A store has no operation {type(op).__name__}.")
        if op.value is None:
            self._post("delete", namespace=op.namespace, key=op.key)
        else:
            self._put(op, dict(op.value))
        return None

    def _put(self, op: PutOp, value: Json) -> None:
        texts = [text for field in op.index or () for text in get_text_at_path(value, field)]
        stored = self._post(
            "put",
            namespace=op.namespace,
            key=op.key,
            value=value,
            index=op.index is None or bool(texts),
            summary=" ".join(texts),
            ttl_seconds=None if op.ttl is None else op.ttl * 60,
        )
        if stored["value"] != json.loads(as_json(value)):
            logger.warning("Part of an item was masked. To keep values whole, turn off the agent's mask_pii.")

    def _list(self, action: str, offset: int, limit: int, **body: Any) -> Iterator[Any]:
        for start in range(offset, offset + limit, PAGE_SIZE):
            size = min(PAGE_SIZE, offset + limit - start)
            items = self._post(action, offset=start, limit=size, **body)["items"]
            yield from items
            if len(items) < size:
                return

    def _post(self, action: str, **body: Any) -> Json:
        address = path("spaces", self.space, "items", action)
        return self.client.call("POST", address, body | {"scope": self.scope}, idempotent=True)


def fields_of(item: Json) -> Json:
    times = {name: datetime.fromisoformat(item[name]) for name in ("created_at", "updated_at")}
    return {"namespace": tuple(item["namespace"]), "key": item["key"], "value": item["value"], **times}

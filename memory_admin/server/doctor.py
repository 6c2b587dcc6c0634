"""`memory-admin doctor`'s checks. They store and download nothing."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace

from django.db import DatabaseError, connection
from pydantic import BaseModel

from facts import llm
from facts.embedding import local, remote
from facts.embedding.embedders import STATEMENTS, embed, is_remote
from facts.search.hnsw import dimensions
from memory_admin import home
from memory_admin.server import database, health, requirements
from memory_admin.server.errors import ServerError
from memory_admin.server.findings import Finding
from spaces.errors import Unavailable
from spaces.models import Job, Space

START = "Start `memory-admin serve` or `memory-admin worker`"


class Greeting(BaseModel):
    greeting: str


def examine() -> Iterator[tuple[str, Finding]]:
    """Each subject and its finding. What depends on a broken part is left out."""
    yield "model", built_in_model(local.DEFAULT_MODEL)
    if database.is_embedded() and not (home.path() / "postgres").exists():
        advice = "Start `memory-admin serve` to create one, or set MEMORY_ADMIN_HOME or DATABASE_URL as the server has it."
        yield "database", Finding("error", f"There is no database in {home.path()}. {advice}")
        return
    with ExitStack() as stack:
        try:
            stack.enter_context(database.available())
            yield from _with_database()
        except (ServerError, DatabaseError) as error:
            yield "database", Finding("error", str(error))


def _with_database() -> Iterator[tuple[str, Finding]]:
    yield "database", requirements.database()
    yield "extension", requirements.extension()
    if not connection.is_direct:  # type: ignore[attr-defined]
        pooler = requirements.sessions()
        # This may well be a web machine.
        yield "pooler", pooler if pooler.level == "ok" else replace(pooler, level="warning")
    if pending := requirements.pending_migrations():
        yield (
            "tables",
            Finding(
                "error", f"Migrations to apply: {pending}. Run `memory-admin migrate`, or start the server."
            ),
        )
        return
    yield "tables", Finding("ok", "Up to date")
    yield "workers", workers()
    spaces = list(Space.objects.all())
    models = {name for space in spaces for name in (space.embedding_model, space.indexed_model) if name}
    if default := remote.is_configured() and remote.ENDPOINT.setting("MODEL"):
        models.add(remote.PREFIX + default)
    for name in sorted(models - {local.DEFAULT_MODEL}):
        if is_remote(name):
            yield (
                "endpoint",
                embedding_endpoint(name, [each for each in spaces if each.indexed_model == name]),
            )
        else:
            yield "model", built_in_model(name)
    yield "endpoint", language_model()


def built_in_model(name: str) -> Finding:
    if name in local.MODELS and not (folder := local.MODELS[name].folder).is_dir():
        return Finding(
            "error",
            f"{name} is not in {folder.parent}. The server downloads it when it first needs it. With no network, "
            f"copy {folder.name} there from a machine that has it, or set MEMORY_ADMIN_CACHE to where it is.",
        )
    try:
        embed(name, STATEMENTS[:1])
    except Unavailable as error:
        return Finding("error", str(error))
    return Finding("ok", name)


def workers() -> Finding:
    waiting = Job.objects.filter(status__in=Job.UNFINISHED).count()
    if not health.workers_alive():
        return Finding(
            "error",
            f"No worker is running, so jobs wait ({waiting} now). {START}. If one is running under another "
            "database user, grant this one `pg_read_all_stats`.",
        )
    return Finding("ok", f"Running; unfinished jobs: {waiting}")


def embedding_endpoint(name: str, spaces: list[Space]) -> Finding:
    try:
        size = embed(name, STATEMENTS[:1]).shape[1]
    except Unavailable as error:
        return Finding("error", f"{name}: {error}")
    if unlike := [space.slug for space in spaces if dimensions(space) not in (0, size)]:
        return Finding(
            "error",
            f"{name} now gives vectors of {size} numbers, unlike those stored in {', '.join(unlike)}. "
            "Serve the earlier model under that name, or give those spaces another embedding model.",
        )
    return Finding("ok", f"{name} gives vectors of {size} numbers")


def language_model() -> Finding:
    if not llm.is_configured():
        return Finding("ok", "No language model is set, so the built-in extractor is used")
    started = time.monotonic()
    try:
        with llm.metered(retries=False):
            llm.ask(Greeting, "Greet the person in one word.", {"person": "Ada"})
    except Unavailable as error:
        return Finding("error", str(error))
    return Finding("ok", f"The language model answered in {time.monotonic() - started:.1f} s")

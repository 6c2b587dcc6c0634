"""Has the first release write the files in format1/. Everything in them is invented.

    uv run python -m tests.upgrade.make_format1

It exports the release's commit and runs that code, with that commit's locked dependencies. The files stand for
installations that exist, so a failing test is never a reason to make them again.
"""

import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import tempfile
from contextlib import chdir
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from memory_admin.server import binaries
from tests.server.fixtures import Server
from tests.upgrade.calls import SECRET, Caller, turns, worker_beside

COMMIT = "734071a"
ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(__file__).resolve().with_name("format1")
ARCHIVED = ["demo-support", "demo-graph", "demo-handbook"]
SPACES = [*ARCHIVED, "billing"]
PASSWORD = "an invented password"
SUPPORT = "/spaces/demo-support"


def scope(customer, agent="demo-agent"):
    return {"customer": customer, "agent": agent}


def install(folder):
    folder.mkdir()
    source = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x"], cwd=folder, input=source, check=True)
    uv = os.environ.get("UV") or shutil.which("uv")
    subprocess.run([uv, "sync", "--locked", "--no-dev", "--quiet"], cwd=folder, check=True)
    return str(folder / ".venv/bin/memory-admin")


def add_spaces_and_agents(admin):
    admin("POST", "/spaces", slug="billing", name="Billing")
    admin("PUT", "/presets/short", description="The best three", top_k=3, recency_weight=0)
    attached = [{"space": "billing", "auto_remember": True, "preset": "short"}]
    admin("POST", "/agents", slug="billing-agent", briefing_channels=["phone", "chat"], spaces=attached)


def stop_the_clock(admin):
    """Nothing may expire, be pruned or fall due, however long after today the tests run."""
    for slug in SPACES:
        admin("PATCH", f"/spaces/{slug}", consolidation="off", read_retention_days=36_500)
    for fact in admin.items(f"{SUPPORT}/facts"):
        if fact["expires_at"]:
            admin(
                "PUT",
                f"{SUPPORT}/facts/{fact['id']}",
                content=fact["content"],
                ttl_seconds=100 * 365 * 86_400,
            )


def add_people_and_keys(admin):
    for name, role, spaces in [
        ("ada", "admin", []),
        ("olga", "operator", ["demo-support", "demo-graph"]),
        ("sam", "support", ["billing"]),
    ]:
        admin("POST", "/people", username=name, password=PASSWORD, role=role, spaces=spaces)
    wanted = {
        "operator": {"role": "operator", "spaces": ["demo-graph"]},
        "agent": {"role": "agent", "agent": "demo-agent"},
        "billing": {"role": "agent", "agent": "billing-agent"},
        "pinned": {"role": "agent", "agent": "demo-agent", "scope": {"customer": "c-1001"}},
        "revoked": {"role": "agent", "agent": "demo-agent"},
    }
    made = {name: admin("POST", "/keys", name=name, **fields) for name, fields in wanted.items()}
    admin("DELETE", f"/keys/{made['revoked']['id']}")
    return {name: key["key"] for name, key in made.items()}


def start(agent, run, customer, **fields):
    agent("POST", "/conversations", id=run, customer=customer, channel="phone", **fields)


def end(agent, path, *texts):
    return agent("POST", f"{path}/end", messages=turns(*texts))["job"]


def add_finished_runs(admin, agent, billing):
    admin("PUT", "/attributes/seats", label="Seats", type="number")
    start(agent, "introduced", "c-2001", name="한지우", phone="010-0000-2001")
    said = ["저는 새우 알레르기가 있어요", "회원 등급이 어떻게 되세요?", "Gold예요"]
    admin.finish(end(agent, "/conversations/introduced", *said))
    admin("PATCH", "/customers/c-2001", attributes={"seats": 4})
    assert admin("GET", "/customers/c-2001")["attributes"] == {"tier": "Gold", "seats": 4}

    start(agent, "transferred", "c-1002")
    agent("POST", "/conversations/transferred/transfer", agent="billing-agent")
    admin.finish(end(billing, "/conversations/transferred", "I prefer to get my invoices on paper"))

    start(billing, "billing-only", "c-2002", name="Ines Varga", phone="+1 202-555-0122")
    admin.finish(end(billing, "/conversations/billing-only", "I always pay by bank transfer"))

    agent("POST", "/runs", id="plain", scope={"customer": "c-1003"})
    agent("POST", "/agents/demo-agent/context", query="세금계산서", run="plain")
    admin.finish(agent("POST", "/runs/plain/end", document="The cafe is closed on Mondays.")["job"])

    start(agent, "draft", "c-1004", draft=True)
    admin.finish(end(agent, "/conversations/draft", "I am allergic to kiwi"))

    start(agent, "erased", "c-2003", name="Zebulon Quist", phone="010-0000-2003")
    admin.finish(end(agent, "/conversations/erased", "I am allergic to quinces"))
    admin("POST", "/customers/c-2003/erase")


def add_changes(admin):
    """Answers with events that can still be undone."""

    def write(content, **fields):
        return admin("POST", f"{SUPPORT}/facts", content=content, scope=scope("c-1006"), **fields)

    write("Had a trial subscription", observed_at="2020-01-01T00:00Z", expires_at="2020-02-01T00:00Z")
    for day in (1, 8, 15):
        write("Ordered the vegetable box", kind="event", observed_at=f"2024-03-{day:02}T03:00Z")
    admin.finish(admin("POST", f"{SUPPORT}/consolidate")["job"])
    admin("DELETE", f"{SUPPORT}/facts/{write('Keeps bees on the roof')['id']}")
    merge = {"into": "company:hanbit", "entities": ["company:hanbit-inc"]}
    return {
        "exclusion": admin("DELETE", f"{SUPPORT}/facts/{write('Plays the oboe')['id']}")["event"],
        "merge": admin("POST", "/spaces/demo-graph/entities/merge", **merge)["event"],
        "customer": admin(
            "PATCH", "/customers/c-1005", name="이서연", phone="010-0000-5005", attributes={"seats": 2}
        )["event"],
    }


def add_unfinished_work(admin, agent):
    """Answers with the jobs, which stay queued since no worker is running."""
    start(agent, "open", "c-1001")
    start(agent, "open-transferred", "c-1004")
    agent("POST", "/conversations/open-transferred/transfer", agent="billing-agent")
    start(agent, "queued", "c-1006")
    agent("POST", "/runs", id="queued-plain", scope={"customer": "c-1005"})
    return {
        "conversation": end(agent, "/conversations/queued", "I am allergic to walnuts"),
        "run": end(agent, "/runs/queued-plain", "저는 복숭아 알레르기가 있어요"),
        "consolidation": admin("POST", "/spaces/billing/consolidate", dry_run=True)["job"],
    }


def paths(admin, jobs):
    yield from [
        "/spaces",
        "/agents",
        "/attributes",
        "/presets",
        "/people",
        "/keys",
        "/customers",
        "/runs",
        "/events",
    ]
    yield from (f"/jobs/{job}" for job in jobs.values())
    for slug in SPACES:
        space = f"/spaces/{slug}"
        yield from [space, f"{space}/access", f"{space}/review", f"{space}/facts?state=all&limit=200"]
        yield from (f"{space}/facts/{fact['id']}/history" for fact in admin.items(f"{space}/facts?state=all"))
        yield f"{space}/events?limit=200&before={datetime.now(UTC):%Y-%m-%dT%H:%M:%S.%fZ}"
    for entity in admin.items("/spaces/demo-graph/entities"):
        yield f"/spaces/demo-graph/entities/{quote(entity['entity'])}"
        yield f"/spaces/demo-graph/neighbours?entity={quote(entity['entity'])}"
    for customer in admin.items("/customers"):
        yield from [f"/customers/{customer['id']}", f"/customers/{customer['id']}/memories?state=all"]
    for run in admin.items("/runs"):
        yield f"/{'runs' if 'plain' in run['id'] else 'conversations'}/{run['id']}"


def recalls(admin):
    for slug, query, labels in [
        ("demo-support", "땅콩 알레르기", scope("c-1001")),
        ("demo-support", "does she eat meat", scope("c-1002")),
        ("demo-support", "세금계산서", scope("c-1003")),
        ("demo-support", "how long does a refund to a card take", {}),
        ("demo-handbook", "late delivery", {}),
        ("demo-graph", "who owns 망원 커피", {}),
        ("billing", "invoices", scope("c-1002", "billing-agent")),
    ]:
        question = {"query": query, "scope": labels}
        best = admin("POST", f"/spaces/{slug}/recall", **question)["items"][0]
        yield {"space": slug, "question": question, "best": best["content"]}


def dump(server):
    installation = binaries.folder()
    options = ["--inserts", "--no-owner", "--no-privileges", "--no-comments", "--username=memory_admin"]
    sql = subprocess.run(
        [installation / "bin/pg_dump", *options, f"--host={server.socket_folder}", "memory_admin"],
        env={"LD_LIBRARY_PATH": str(installation / "lib")},
        check=True,
        capture_output=True,
    ).stdout
    # The first is for psql alone, and Postgres 16 does not know the second.
    return re.sub(rb"(?m)^(\\(un)?restrict |SET transaction_timeout ).*\n", b"", sql)


def save_json(name, value):
    (FOLDER / name).write_text(json.dumps(value, ensure_ascii=False, indent=1) + "\n")


def make(server):
    server.run("demo")
    keys = {"admin": server.run("key", "create", "admin", "--role", "admin").stdout.strip()}
    server.launch("web").wait_until_running()
    with server.connect() as database:  # The release names this key after the machine.
        database.execute("UPDATE spaces_key SET name = 'Command line on example' WHERE is_local")
    admin = Caller(server, keys["admin"])
    add_spaces_and_agents(admin)
    stop_the_clock(admin)
    keys |= add_people_and_keys(admin)
    agent = Caller(server, keys["agent"])
    with worker_beside(server).launch("worker"):
        add_finished_runs(admin, agent, Caller(server, keys["billing"]))
        events = add_changes(admin)
    jobs = add_unfinished_work(admin, agent)

    known = {
        "password": PASSWORD,
        "keys": keys,
        "events": events,
        "jobs": jobs,
        "recalls": list(recalls(admin)),
    }
    answers = {path: admin("GET", path) for path in paths(admin, jobs)}
    # Each start replaces the command line's own key.
    answers["/keys"]["items"] = [key for key in answers["/keys"]["items"] if key["name"] in keys]
    save_json("expected.json", known | {"answers": answers})
    for slug in ARCHIVED:
        (FOLDER / f"{slug}.jsonl").write_text(server.run("export", "--space", slug).stdout)
    server.run("backup", FOLDER / "all.backup")
    (FOLDER / "dump.sql.gz").write_bytes(gzip.compress(dump(server), mtime=0))


def main():
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(scratch, "release")
        server = Server(Path(scratch), MEMORY_ADMIN_SECRET=SECRET)
        server.command = install(release)
        with chdir(release), server:  # So that nothing is imported from this checkout.
            make(server)
        migrations = sorted(release.glob("*/migrations/0*.py"))
        save_json(
            "migrations.json",
            {
                str(path.relative_to(release)): hashlib.sha256(path.read_bytes()).hexdigest()
                for path in migrations
            },
        )


if __name__ == "__main__":
    main()

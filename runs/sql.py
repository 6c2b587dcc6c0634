"""The statement that every call in a run makes, written by hand for the reason in `spaces.sql`."""

import json

from spaces.sql import rows
from spaces.values import Labels

RUN = "SELECT scope::text, draft, briefed, agent_ids FROM runs_run WHERE name = %s"


def run_named(name: str) -> list[tuple[Labels, bool, list[int], list[int]]]:
    """Its scope, whether it is a draft, what it was briefed, and its agents; or nothing."""
    return [
        (json.loads(scope), draft, briefed, agents) for scope, draft, briefed, agents in rows(RUN, [name])
    ]

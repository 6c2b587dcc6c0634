"""The statement that every call in a run makes, written by hand for the reason in `spaces.sql`."""

import json
from typing import Any

from spaces.masking.appending import LOOKS_BACK
from spaces.sql import rows
from spaces.values import Labels

RUN = f"""
    SELECT scope::text, draft, briefed, agent_ids, CASE WHEN heard_at IS NULL THEN 'null' ELSE jsonb_build_object(
        'run', id, 'messages', jsonb_path_query_array(messages, '$[last - {LOOKS_BACK} to last]'), 'words', masked_words
    ) END::text
    FROM runs_run WHERE name = %s
"""


def run_named(name: str) -> list[tuple[Labels, bool, list[int], list[int], dict[str, Any] | None]]:
    """Its scope, whether it is a draft, what it was briefed, its agents, and its latest appended turns; or nothing."""
    return [
        (json.loads(scope), draft, briefed, agents, json.loads(heard))
        for scope, draft, briefed, agents, heard in rows(RUN, [name])
    ]

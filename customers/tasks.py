from customers.actions.customers import store_extracted
from customers.actions.drafts import store_preview
from customers.models import Conversation
from customers.queries.customers import attributes
from runs.actions.extracting import extract_run
from spaces.models import Job


def extract(job: Job, run_id: int) -> dict[str, int]:
    if (talk := Conversation.objects.filter(run_id=run_id).first()) is None:
        return extract_run(run_id)
    briefed = [item["content"] for item in talk.briefing["items"]]
    wanted = [attribute.spec for attribute in attributes()]
    return extract_run(run_id, briefed, wanted, store_extracted, store_preview)

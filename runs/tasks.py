from runs.actions.extracting import extract_run
from spaces.models import Job


def extract(job: Job, run_id: int) -> dict[str, int]:
    return extract_run(run_id)

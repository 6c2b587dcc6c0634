import time

import click

from memory_admin.cli import options, output
from memory_admin.cli.client import Client, Failure, Json, connect
from memory_admin_client import path

POLL_SECONDS = 0.3


def follow(client: Client, job_id: int, title: str) -> Json:
    """Show a job's progress until it ends, and return its result."""
    with output.progress(title) as show_progress:
        while (job := client.call("GET", f"jobs/{job_id}"))["status"] in ("queued", "running"):
            show_progress(job["done"], job["total"])
            time.sleep(POLL_SECONDS)
    if job["status"] == "failed":
        raise Failure(job["error"])
    return job["result"]


@click.command()
@options.space
@click.option("--dry-run", is_flag=True, help="Report what would change, and change nothing.")
@options.as_json
def consolidate(space: str, dry_run: bool, as_json: bool) -> None:
    """Merge related facts, fold duplicates and apply decay."""
    client = connect()
    job = client.call("POST", path("spaces", space, "consolidate"), {"dry_run": dry_run})["job"]
    result = follow(client, job, "Consolidating") | {"job": job}
    counts = "{members:,} facts merged into {merged:,}; {folded:,} folded; {decayed:,} decayed.".format_map(
        result
    )
    if dry_run and not as_json:
        output.say(f"Dry run: {counts}")
    else:
        output.report(result, counts, as_json)

"""What is derived from a fact's content."""

from uuid import UUID

from spaces.scopes import digest

SUMMARY_LENGTH = 80


def summarise(content: str) -> str:
    first_line = content.strip().partition("\n")[0]
    if len(first_line) <= SUMMARY_LENGTH:
        return first_line.rstrip()
    start = first_line[:SUMMARY_LENGTH]
    whole_words = start.rpartition(" ")[0].rstrip()
    return f"{whole_words if len(whole_words) > SUMMARY_LENGTH / 2 else start}…"


def searchable(content: str, summary: str) -> str:
    """A summary that the writer gave is searched along with the content."""
    return content if summary in ("", summarise(content)) else f"{summary}\n{content}"


def content_digest(content: str) -> UUID:
    return digest(content.split())


def item_digest(key: str) -> UUID:
    """Two items are the same if their keys are, whatever they hold."""
    return digest({"item": key})

"""Word lists. English words are given in any inflection, Korean ones as stems without 하다 or 되다."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


def paired(text: str) -> dict[str, str]:
    """Reads entries of the form `word:replacement`, where an underscore stands for a space."""
    return dict(entry.replace("_", " ").split(":") for entry in text.split())

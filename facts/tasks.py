from facts.actions.usage import count_pending


def upkeep() -> None:
    """Runs every minute."""
    count_pending()

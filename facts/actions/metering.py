from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict

from facts import llm
from facts.models import ModelUsage
from spaces.models import Space


@contextmanager
def recorded(spaces: Iterable[Space], run_id: int | None = None) -> Iterator[None]:
    """Keeps what is asked of the language model inside, for traces and Insights, even if the work then fails."""
    # A run is extracted whole or not at all, so it would pay again for the answers that it already has.
    with llm.metered(patient=run_id is not None) as usage:
        try:
            yield
        finally:
            if usage.calls:
                ModelUsage.objects.create(spaces=[space.pk for space in spaces], run=run_id, **asdict(usage))

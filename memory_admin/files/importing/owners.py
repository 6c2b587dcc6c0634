"""Whose a file's rows are. A row with fewer labels is seen by more people, so a lost label is a leak."""

from collections import defaultdict
from collections.abc import Iterable

# Many customers talk to one agent, or use one of mem0's apps.
AGENT, APP = "agent", "app"
CUSTOMER, RUN = "customer", "run"


class Owners:
    """The combinations of scope keys that the rows of one file have."""

    def __init__(self, scopes: Iterable[Iterable[str]] = ()) -> None:
        self.by_key: dict[str, set[frozenset[str]]] = defaultdict(set)
        self.beside_customer: set[str] = set()
        for keys in scopes:
            self.add(keys)

    def add(self, keys: Iterable[str]) -> None:
        owners = frozenset(keys) - {AGENT}
        for key in owners:
            self.by_key[key].add(owners)
        if CUSTOMER in owners:
            self.beside_customer |= owners - {APP, RUN}

    @property
    def has_customer(self) -> bool:
        return CUSTOMER in self.by_key

    def missing(self, keys: Iterable[str]) -> set[str]:
        """The keys that a row lacks: beside rows with `shop` and `member`, one with only `shop` lacks `member`.

        A row with another kind of owner, such as `team`, lacks nothing.
        """
        owners = set(keys) - {AGENT}
        if owners <= {APP}:
            return self.by_key.keys() - owners
        rarest = min((self.by_key.get(key, set()) for key in owners), key=len)
        lacking = {key for other in rarest if owners < other for key in other - owners}
        if CUSTOMER in owners:
            # One customer's memory is theirs in every app and run.
            return lacking - {APP, RUN}
        # A key that other rows have beside a customer, such as `shop`, covers many customers.
        return lacking | {CUSTOMER} if owners & self.beside_customer else lacking

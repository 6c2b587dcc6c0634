from itertools import count

import pytest

from spaces.actions.keys import create_key
from tests.client import Api

NUMBERS = count(1)


class Desk(Api):
    """The API as the agent "desk", which remembers in the space "support"."""

    def start(self, customer="c-1", channel="phone", status=None, **fields):
        body = {"id": f"call {next(NUMBERS)}", "customer": customer, "channel": channel, **fields}
        return self.post("/conversations", body, status)

    def end(self, started, *turns, **fields):
        """A turn is the customer's text, or a pair of role and text."""
        turns = [("customer", turn) if isinstance(turn, str) else turn for turn in turns]
        messages = [{"role": role, "text": text} for role, text in turns]
        return self.post(f"/conversations/{started['id']}/end", {"messages": messages, **fields})

    def talk(self, *turns, customer="c-1", draft=False, **fields):
        started = self.start(customer, draft=draft)
        self.finish(self.end(started, *turns, **fields))
        return self.get(f"/conversations/{started['id']}")

    def briefing(self, customer="c-1", **fields):
        return self.start(customer, **fields)["briefing"]["text"]

    def memories(self, customer="c-1"):
        return [fact["content"] for fact in self.all(f"/customers/{customer}/memories", limit=200)]


def hire(api, slug, **settings):
    spaces = [{"space": "support", "auto_remember": True}]
    api.post("/agents", {"slug": slug, "memory_enabled": True, "spaces": spaces, **settings})
    return Desk(create_key(None, slug, "agent", agent=slug)[1])


@pytest.fixture
def desk(api):
    return hire(api, "desk")

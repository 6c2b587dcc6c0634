from facts.queries.duplicates import check_undo
from spaces.actions.undo import take_back
from spaces.locks import changing
from spaces.models import Actor, Event


@changing()
def undo(actor: Actor, event_id: int) -> Event:
    event = take_back(actor, event_id)
    check_undo(event)
    return event

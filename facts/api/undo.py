from typing import Annotated

from ninja import Field, Router

from facts.actions.undoing import undo
from spaces.api.base import ApiRequest, Changed
from spaces.values import Input

router = Router(tags=["Log"])


class Undo(Input):
    rest: Annotated[
        bool, Field(description="Leave the facts that were changed later, and undo the others.")
    ] = False


@router.post("/events/{int:event_id}/undo", response=Changed)
def undo_event(request: ApiRequest, event_id: int, body: Undo | None = None) -> dict[str, int]:
    """Take an event back. Answers 409, naming the later event, if that would overwrite newer work."""
    return {"event": undo(request.auth, event_id, rest=bool(body and body.rest)).pk}

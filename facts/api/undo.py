from ninja import Router

from facts.actions.undoing import undo
from spaces.api.base import ApiRequest, Changed

router = Router(tags=["Log"])


@router.post("/events/{int:event_id}/undo", response=Changed)
def undo_event(request: ApiRequest, event_id: int) -> dict[str, int]:
    """Take an event back. Answers 409, naming the later event, if that would overwrite newer work."""
    return {"event": undo(request.auth, event_id).pk}

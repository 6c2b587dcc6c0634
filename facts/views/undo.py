from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from facts.actions.undoing import undo
from spaces.views.base import PageRequest, done, logged_in


@require_POST
@logged_in
def undo_event(request: PageRequest, event_id: int) -> HttpResponse:
    return done(request, _("Undone."), undo(request.user, event_id))

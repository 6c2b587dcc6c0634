"""A viewer reads what an operator reads. This is the one check that keeps them from changing anything."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from spaces.errors import Forbidden
from spaces.models import Actor

# By URL name. A route that is added later is closed to viewers until it is listed here.
POSTS_OPEN_TO_VIEWERS = {
    "api:recall_facts",
    "api:traverse",
    "api:find_path",
    "api:draw",
    "api:get_item",
    "api:find_items",
    "api:list_namespaces",
    "mem0:search_memories",
    "mem0:get_all",
    "preview_note",
    "change_password",  # Their own.
}


def refuse_viewers_changes(request: HttpRequest, actor: Actor) -> None:
    """Called wherever a request's actor is found: for a key, for a session in the API, and for a page."""
    if not actor.is_viewer or request.method in ("GET", "HEAD", "OPTIONS"):
        return
    route = request.resolver_match.view_name if request.resolver_match else ""
    if request.method != "POST" or route not in POSTS_OPEN_TO_VIEWERS:
        raise Forbidden(_("A viewer can only read."))

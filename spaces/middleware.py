import math
import re
from collections.abc import Callable

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from spaces.errors import Postponed, Refused
from spaces.models.workspace import read_once
from spaces.slots import working
from spaces.views.errors import error_response


class ConsoleMiddleware:
    """Refuses what no view should see, and answers refusals."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length, limit = request.META.get("CONTENT_LENGTH", ""), settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if not re.fullmatch(r"[0-9]{0,20}", length):
            return error_response(request, 400, _("Content-Length is not a length."))
        if int(length or 0) > limit:
            return error_response(request, 413, _("The request is larger than %d MB.") % (limit >> 20))
        if "\x00" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return error_response(request, 400, _("The address contains a NUL character."))
        if any("\x00" in value for value in (*request.headers.values(), *request.COOKIES.values())):
            return error_response(request, 400, _("A header or cookie contains a NUL character."))
        with working(), read_once():
            response = self.get_response(request)
        if response.status_code == 405:
            allowed = response["Allow"]
            response = error_response(request, 405, _("This address takes only: %s.") % allowed)
            response["Allow"] = allowed
        if re.fullmatch(r"[\w-]+", target := request.headers.get("HX-Target", ""), re.ASCII):
            # One URL serves the page and its parts: htmx keeps the part that it asked for.
            response["HX-Reselect"] = f"#{target}"
        add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            response = error_response(request, error.status, str(error))
            if isinstance(error, Postponed):
                response["Retry-After"] = math.ceil(error.seconds)
            return response
        if isinstance(error, OperationalError | InterfaceError):
            cause = str(error).partition("\n")[0]
            return error_response(request, 503, _("The database cannot do this now: %s") % cause)
        return None

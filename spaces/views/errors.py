from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from spaces.errors import for_people


def error_response(request: HttpRequest, status: int, detail: str) -> HttpResponse:
    """JSON for programs and for htmx, which shows it in a toast. The page needs no database."""
    is_program = request.path.startswith(("/api/", "/compat/", "/mcp"))
    detail = detail if is_program else for_people(detail)
    if is_program or "HX-Request" in request.headers:
        return JsonResponse({"detail": detail}, status=status)
    return HttpResponse(render_to_string("error.html", {"status": status, "detail": detail}), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 400, _("The request cannot be read: %s") % exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, 404, _("There is nothing at this address."))


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, 500, _("Something went wrong on the server. Its log has the details."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, 403, _("This page is out of date. Reload it and try again. (%s)") % reason)

from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from memory_admin.demo import support as demo
from memory_admin.overview import Overview
from spaces.access import STAFF
from spaces.models import Role, Workspace
from spaces.views.base import PageRequest, page


@page(STAFF)
def home(request: PageRequest) -> HttpResponse:
    if request.user.role == Role.SUPPORT:
        return redirect("customers")
    overview = Overview(request.user)
    has_demo = any(space.slug == demo.SLUG for space in overview.spaces)
    needs_zone = request.user.is_admin and not Workspace.current().time_zone
    return render(
        request, "home.html", {"overview": overview, "has_demo": has_demo, "needs_zone": needs_zone}
    )


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})

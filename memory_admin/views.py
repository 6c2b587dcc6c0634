from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

from memory_admin.overview import overview
from spaces.access import STAFF
from spaces.views.base import Visit, page


@page(STAFF)
def home(request: Visit) -> HttpResponse:
    return render(request, "home.html", {"overviews": overview(request.user)})


def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return JsonResponse({"status": "ok"})

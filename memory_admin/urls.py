from django.urls import include, path

from memory_admin import views
from memory_admin.api import api
from memory_admin.files.documents.views import add_document
from memory_admin.files.importing.views import import_file
from memory_admin.integrations.mcp.views import mcp
from memory_admin.integrations.mem0.api import api as mem0
from memory_admin.server.monitoring.views import metrics

urlpatterns = [
    path("", views.home, name="home"),
    path("healthz", views.healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    path("api/v1/", api.urls),
    path("compat/mem0/<slug>/", mem0.urls),
    path("mcp", mcp, name="mcp"),
    path("spaces/<slug>/import", import_file, name="import"),
    path("spaces/<slug>/documents/new", add_document, name="add_document"),
    path("", include("spaces.urls")),
    path("", include("facts.urls")),
    path("", include("graphs.urls")),
    path("", include("runs.urls")),
    path("", include("customers.urls")),
    path("", include("insights.urls")),
    path("", include("webhooks.urls")),
    path("", include("memory_admin.erasure.urls")),
]

handler400 = "spaces.views.errors.bad_request"
handler404 = "spaces.views.errors.not_found"
handler500 = "spaces.views.errors.server_error"

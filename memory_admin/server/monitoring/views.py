from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe
from prometheus_client.exposition import choose_encoder

from memory_admin.server.monitoring.metrics import REGISTRY
from spaces.api.base import KeyAuth


@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    actor = KeyAuth()(request)
    if actor is None:
        detail = "Send an admin's key as `Authorization: Bearer KEY`."
        return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})
    if not actor.is_admin:
        return JsonResponse({"detail": "Only an admin's key may read metrics."}, status=403)
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(REGISTRY), content_type=content_type)

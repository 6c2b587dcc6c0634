import secrets
from typing import Any

from spaces.models import Erasure
from spaces.models.erasures import keyed_hash


def record_erasure(kind: Erasure.Kind, subject: object, reference: str = "", **fields: Any) -> Erasure:
    """`subject` is a scope's labels, a key's digest or a username. Only its keyed hash is kept."""
    secret = Erasure.objects.values_list("secret", flat=True).last() or secrets.token_hex(16)
    return Erasure.objects.create(
        kind=kind, secret=secret, digest=keyed_hash(secret, subject), reference=reference, **fields
    )

"""An invented workspace: every company, person and order in it is made up."""

from django.db import transaction

from memory_admin.demo import calls, graph, handbook, support
from spaces.actions.keys import new_actor
from spaces.models import Role, Space


@transaction.atomic
def fill() -> bool:
    """False if the demo is already there."""
    if Space.objects.filter(slug=support.SLUG).exists():
        return False
    admin = new_actor("demo", Role.ADMIN)
    support.fill(admin)
    graph.fill(admin)
    handbook.fill(admin)
    support.attach(admin, handbook.SLUG)
    calls.fill(admin)
    return True

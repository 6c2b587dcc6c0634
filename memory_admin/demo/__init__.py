"""An invented workspace: every company, person and order in it is made up."""

from django.db import transaction

from insights.actions import refreshing
from memory_admin.demo import calls, customers, graph, handbook, support
from memory_admin.demo.timeline import Timeline
from memory_admin.demo.traffic import Traffic
from spaces.actions.keys import new_actor
from spaces.models import Role, Space


@transaction.atomic
def fill() -> bool:
    """False if the demo is already there."""
    if Space.objects.filter(slug=support.SLUG).exists():
        return False
    timeline, admin = Timeline(), new_actor("demo", Role.ADMIN)
    staff, agent = support.create(admin)
    spaces = [staff.space, graph.plan(timeline, admin), handbook.plan(timeline, admin)]
    support.attach(admin, handbook.SLUG)
    customers.fill(admin)
    support.plan(timeline, staff, agent)
    calls.plan(timeline, admin)
    Traffic(admin, agent).plan(timeline)
    timeline.play(admin, spaces, list(customers.CUSTOMERS))
    refreshing.start(staff)
    return True

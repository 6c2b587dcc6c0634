"""Apart from `worker`, which the supervisor would otherwise have to import, with every task and model."""

from django.utils import timezone
from django_q.models import Schedule

from spaces.jobs import redeliver_lost

UPKEEP = "memory_admin.server.worker.upkeep"


def schedule_upkeep() -> None:
    Schedule.objects.exclude(func=UPKEEP).delete()
    every_minute = {"schedule_type": Schedule.MINUTES, "minutes": 1, "next_run": timezone.now()}
    Schedule.objects.update_or_create(func=UPKEEP, defaults=every_minute)
    redeliver_lost()

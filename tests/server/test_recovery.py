from django_q.models import OrmQ

from spaces.jobs import enqueue, redeliver
from spaces.models import Job


def test_a_new_cluster_takes_up_a_job_that_the_last_one_took_and_never_began(space):
    lost = enqueue(Job.Kind.EMBED_MISSING, space)
    OrmQ.objects.all().delete()
    waiting = enqueue(Job.Kind.EMBED_MISSING, space)
    redeliver(Job.UNFINISHED)
    assert {task.args() for task in OrmQ.objects.all()} == {(lost.pk,), (waiting.pk,)}

from django_q.models import OrmQ

from memory_admin.server.qcluster import recover
from spaces.jobs import enqueue


def test_a_new_cluster_takes_up_a_job_that_the_last_one_took_and_never_began(space):
    lost = enqueue("builtins.print", space)
    OrmQ.objects.all().delete()
    waiting = enqueue("builtins.print", space)
    recover()
    assert {task.args() for task in OrmQ.objects.all()} == {(lost.pk,), (waiting.pk,)}

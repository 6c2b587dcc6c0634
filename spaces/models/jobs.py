from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spaces.models.actors import Actor
from spaces.models.spaces import Space


class Job(models.Model):
    """Background work. This row is the truth; django-q2 only carries its id to a worker."""

    class Status(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    class Kind(models.TextChoices):
        """`memory_admin.server.worker.TASKS` has the function for each."""

        EXTRACT = "extract", _("Extraction")
        IMPORT = "import_staged", _("Import")
        CONSOLIDATE = "consolidate", _("Consolidation")
        JUDGE = "judge_reviews", _("Judging unsure pairs")
        REEMBED = "reembed", _("Changing the embedding model")
        EMBED_MISSING = "embed_missing", _("Embedding what was written while the endpoint was down")
        BUILD_INDEX = "build_index", _("Building the search index")
        EXTEND_INDEX = "move_fresh_in", _("Adding to the search index")
        INSIGHTS = "refresh_insights", _("Updating insights")
        WEBHOOKS = "send_webhooks", _("Sending webhooks")

    UNFINISHED = (Status.QUEUED, Status.RUNNING)

    kind = models.CharField(choices=Kind)
    arguments = models.JSONField(default=dict, help_text="Ids and switches, never a person's text.")
    space = models.ForeignKey(Space, models.CASCADE, null=True, related_name="jobs")
    actor = models.ForeignKey(Actor, models.PROTECT, null=True, related_name="+")
    status = models.CharField(choices=Status, default=Status.QUEUED, db_index=True)
    attempts = models.IntegerField(default=0)
    postponements = models.IntegerField(default=0, db_default=0)
    postponed_until = models.DateTimeField(null=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    result = models.JSONField(default=dict)
    error = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)

    @property
    def own_space(self) -> Space:
        assert self.space, "This kind of job has no space."
        return self.space

    @property
    def is_unfinished(self) -> bool:
        return self.status in self.UNFINISHED

    def report(self, done: int, total: int) -> None:
        self.done, self.total = done, total
        Job.objects.filter(pk=self.pk).update(done=done, total=total)

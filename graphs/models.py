from django.db import models
from django.db.models import OuterRef, Q, Subquery
from django.db.models.lookups import IsNull
from django.utils import timezone

from facts.models import Fact
from facts.models.facts import UNDONE
from spaces.models import Scope, Space, Tracked


class EntityQuerySet(models.QuerySet["Entity"]):
    def present(self) -> "EntityQuerySet":
        """An entity that was only ever mentioned goes when its triples are undone."""
        edges = Edge.objects.exclude(fact__status=UNDONE)
        # As EXISTS, Postgres may hash every edge. A scalar subquery stays one probe of an index.
        mentions = (
            IsNull(Subquery(edges.filter(**{end: OuterRef("pk")}).values("pk")[:1]), False)
            for end in ("subject", "object")
        )
        return self.filter(Q(Q(declared=True), *mentions, _connector=Q.OR))


class Entity(Tracked):
    """One scope's record of an entity. Rows with the same `node` are walked and drawn as one."""

    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="entities", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+", db_index=False)
    entity = models.CharField(help_text="`type:key`, as first written.")
    handle = models.CharField(db_collation="C", help_text="The id, folded.")
    type = models.CharField()
    key = models.CharField(db_collation="C", help_text="The key, folded, to find it without its type.")
    name = models.CharField()
    skeleton = models.CharField(db_collation="C")
    attributes = models.JSONField(default=dict)
    declared = models.BooleanField(
        default=False, help_text="Written for its own sake, and not only mentioned."
    )
    excluded = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    # A merge is a pointer. Edges keep their original ends, so unmerging is exact.
    merged_into = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="members", db_index=False
    )
    node = models.CharField(db_collation="C", help_text="The handle at the end of the chain of merges.")

    objects = EntityQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scope", "handle"], name="one_entity_per_scope")]
        indexes = [
            models.Index(fields=["space", "node"], name="entity_by_node"),
            models.Index(fields=["space", "key"], name="entity_by_key"),
            models.Index(fields=["space", "id"], name="entity_in_order"),
            models.Index(fields=["scope", "type", "skeleton"], name="entity_look_alikes"),
            models.Index(
                fields=["merged_into"], condition=Q(merged_into__isnull=False), name="entity_members"
            ),
        ]

    def __str__(self) -> str:
        return self.entity

    @property
    def label(self) -> str:
        return self.entity


class Alias(Tracked):
    """Another name for an entity. Its own name is one too."""

    ABSENT = {"undone": True}

    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="+", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+")
    entity = models.ForeignKey(Entity, models.DO_NOTHING, related_name="aliases")
    text = models.CharField()
    key = models.CharField(db_collation="C", help_text="The text, folded.")
    undone = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["space", "key"], name="alias_by_key")]


class Edge(models.Model):
    """The two ends of a fact that is a triple. Its scope, source, expiry and state are the fact's."""

    fact = models.OneToOneField(Fact, models.DO_NOTHING, primary_key=True, related_name="edge")
    space = models.ForeignKey(Space, models.DO_NOTHING, related_name="+", db_index=False)
    scope = models.ForeignKey(Scope, models.CASCADE, related_name="+")
    subject = models.ForeignKey(Entity, models.DO_NOTHING, related_name="outgoing", db_index=False)
    relationship = models.CharField()
    object = models.ForeignKey(Entity, models.DO_NOTHING, related_name="incoming", db_index=False)

    class Meta:
        indexes = [
            models.Index(fields=["subject", "relationship"], name="edge_out"),
            models.Index(fields=["object", "relationship"], name="edge_in"),
            models.Index(fields=["space", "fact"], name="edge_in_order"),
        ]

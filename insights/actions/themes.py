"""Finding a space's themes, and what a person can do with one."""

from math import ceil

from django.db.models import Func, IntegerField
from django.utils import timezone
from django.utils.translation import gettext as _

from facts.actions.pruning import begin_bulk, exclude_these
from facts.embedding.embedders import unrelated_cosine
from facts.inputs import Selection
from facts.models import Passage
from facts.search.matrix import load_vectors
from insights.clustering import clusters
from insights.inputs import Exclusion, Unwanted
from insights.models import Digest, Theme
from insights.queries.themes import SMALLEST, common_sentences, members, open_to_themes
from runs.actions.agents import configure_agent
from runs.inputs import AgentSettings
from runs.queries.agents import get_agent
from spaces.access import ADMINS, CURATORS, Grant
from spaces.errors import Conflict, Invalid
from spaces.journal import record
from spaces.locks import changing
from spaces.models import Actor, Event, Role, Space
from spaces.values import parse

SAMPLE = 4_000
MOST_THEMES = 24
KEPT_OF_AN_ESTIMATE = 40  # The page reads each of them, and in a large space they are far apart on disk.
# How far a member is along the way from unrelated to identical. With the built-in model it is a cosine of 0.92,
# which takes in rewordings of "Thanks, that's all" but not "Thanks, that's all, but call me tomorrow".
CLOSENESS = 0.83


def find_themes(digest: Digest) -> None:
    now, themes = timezone.now(), themes_in(digest.space)
    with changing():
        Digest.objects.filter(pk=digest.pk).update(themed_at=now)
        digest.space.themes.all().delete()
        Theme.objects.bulk_create(themes)


def themes_in(space: Space) -> list[Theme]:
    facts, model = open_to_themes(space), space.indexed_model
    # A hash and not `random()`, so that the same facts give the same themes.
    shuffled = facts.order_by(Func("id", function="hashint8", output_field=IntegerField()))
    sample = dict(shuffled.values_list("id", "wording")[:SAMPLE])
    passages = Passage.objects.filter(wording__in=sample.values(), model=model)
    _scopes, ids, vectors = load_vectors(passages)
    if len(ids) < SMALLEST:
        return []
    scale = max(facts.count() / len(sample), 1) if len(sample) == SAMPLE else 1
    min_cosine = 1 - (1 - CLOSENESS) * (1 - unrelated_cosine(model))
    themes = []
    for cluster in clusters(vectors, min_cosine, SMALLEST, MOST_THEMES):
        kept = cluster.rows[:: ceil(len(cluster.rows) / KEPT_OF_AN_ESTIMATE) if scale > 1 else 1]
        themes.append(
            Theme(
                space=space,
                model=model,
                centre=cluster.centre,
                min_cosine=min_cosine,
                wordings=[sample[pk] for pk in ids[kept].tolist()],
                scale=scale * len(cluster.rows) / len(kept),
            )
        )
    return themes


def exclude_theme(grant: Grant, theme: Theme, seen: Exclusion) -> Event:
    """In the whole space, as one event."""
    grant.require(CURATORS)
    wordings = [
        each.wording for each in members(theme) if seen.version is None or each.wording <= seen.version
    ]
    with record(grant, "exclude") as journal:
        facts = begin_bulk(
            journal, grant, Selection(), open_to_themes(grant.space).filter(wording__in=wordings)
        )
        if seen.count is not None and (count := facts.count()) != seen.count:
            raise Conflict(_("This theme has changed, and its count is now %d. Open it again.") % count)
        exclude_these(journal, facts)
    return journal.event


@changing()
def never_remember(grant: Grant, theme: Theme, unwanted: Unwanted) -> tuple[list[str], Event]:
    """Returns the agent's whole list of examples."""
    grant.require(ADMINS)
    assert grant.actor, "Only a person changes an agent."
    if not (examples := unwanted.examples or common_sentences(theme)):
        raise Invalid(_("No sentence of this theme is safe to copy. Write an example that is about no one."))
    # Locked before it is read, so that two additions at once both hold.
    Actor.objects.filter(role=Role.AGENT, name=unwanted.agent).select_for_update(no_key=True).first()
    agent = get_agent(grant.actor, unwanted.agent)
    settings = parse(AgentSettings, {"never_remember": list(dict.fromkeys(agent.never_remember + examples))})
    agent, event = configure_agent(grant.actor, agent, settings)
    return agent.never_remember, event

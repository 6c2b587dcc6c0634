"""Erases rows from inside a scope that stays, which means finding every trace of them by hand."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import F, Q, QuerySet

from customers.models import AttributeValue, Conversation
from customers.queries.briefings import PREVIEW, Part, without
from facts.actions.writing import Batch, commit
from facts.call_summaries import CallSummary, repeats_any
from facts.inputs import SummaryInput
from facts.meaning import Verdict
from facts.models import Fact, Handling, Outcome, Passage, Review, State, Write
from facts.overlap import coverage
from facts.restatement import by_wording
from graphs.models import Alias, Edge, Entity
from memory_admin.erasure.drafts import discard_previews, forget_drafted, remove_writes
from memory_admin.erasure.turns import SHORT_CHARACTERS, struck
from runs.actions.extracting import ERASED
from runs.actions.logged_queries import follow_turns, reads_in
from runs.models import Run
from runs.turns import texts_of
from spaces.access import Grant
from spaces.locks import seize
from spaces.merged import ever_with, with_siblings
from spaces.models import Change, Event, Scope, Space
from spaces.scopes import digest

DATE = re.compile(r"\([^()]*\d{4}[^()]*\)")  # As extraction adds them.
SAME_WORDS = 0.8


def deleted(rows: QuerySet[Any]) -> Counter[str]:
    return Counter(rows.delete()[1])


def changes_to(rows: QuerySet[Any]) -> QuerySet[Change]:
    return Change.objects.filter(table=rows.model._meta.label_lower, row__in=rows.values("pk"))


def forget_rows(rows: QuerySet[Any]) -> Counter[str]:
    """The rows, and what the log holds of them."""
    changes_to(rows).delete()
    return deleted(rows)


def forget_facts(facts: QuerySet[Fact]) -> Counter[str]:
    seize(scopes_around(facts))
    ids = with_members({*facts.values_list("id", flat=True), *twins_of(facts)})
    own = Fact.objects.filter(id__in=ids)
    redact_runs(own)
    forget_drafted(own)
    gone = forget_values_from(own)
    leave_summaries(own)
    return gone + remove(ids)


def twins_of(facts: QuerySet[Fact]) -> list[int]:
    """What says the same under a customer's other id, and gave way. Under one id it would have been folded in."""
    others = Fact.objects.filter(successor__in=facts).exclude(scope=F("successor__scope"))
    return [
        each.pk
        for each in others.select_related("scope", "successor__scope")
        if each.successor and by_wording(each, each.successor, 1, 0) == Verdict.SAME
    ]


def scopes_around(facts: QuerySet[Fact]) -> QuerySet[Scope]:
    """Their own, and the same under their customers' other ids."""
    own = list(Scope.objects.filter(id__in=facts.values("scope")))
    digests = [digest(labels) for labels in with_siblings(*(scope.labels for scope in own))]
    return Scope.objects.filter(space__in={scope.space_id for scope in own}, digest__in=digests)


def leave_summaries(facts: QuerySet[Fact]) -> None:
    """Any wording of a summary may repeat the facts, even one that their exclusion has since replaced."""
    plain = facts.exclude(handling=Handling.SUMMARY)
    repeats = repeats_any(list(Write.objects.filter(fact__in=plain).values_list("content", flat=True)))
    summaries = Fact.objects.filter(scope__in=scopes_around(plain), handling=Handling.SUMMARY)
    for summary in summaries.exclude(id__in=facts).prefetch_related("writes"):
        quoted = {
            line for write in summary.writes.all() for line in write.quote.splitlines() if repeats(line)
        }
        strike(Run.objects.filter(Q(name=summary.run) | Q(draft=True, scope=summary.scope.labels)), quoted)
        if any(
            repeats(item) for write in summary.writes.all() for item in CallSummary.parse(write.content).items
        ):
            rewrite_summary(summary, repeats)


def rewrite_summary(summary: Fact, is_unwanted: Callable[[str], bool]) -> None:
    """Destroys it with its history, and writes what is left of it as a new fact."""
    rest = CallSummary.parse(summary.content).without(is_unwanted)
    quote = "\n".join(line for line in summary.wording.quote.splitlines() if not is_unwanted(line))
    kept = {name: getattr(summary, name) for name in ("kind", "importance", "observed_at", "expires_at")}
    kept["matter"] = summary.matter or None
    remove({summary.pk})
    if rest and summary.status in (State.LIVE, State.HELD):
        summary_input = SummaryInput(
            content=str(rest), quote=quote, scope=summary.scope.labels, run=summary.run or None, **kept
        )
        batch = Batch(Grant(summary.space), [summary_input], approve_first=summary.status == State.HELD)
        (written,), _event = commit(batch)
        Fact.objects.filter(pk=written.fact.pk).exclude(matter="").update(closed_at=summary.closed_at)


def remove(ids: set[int]) -> Counter[str]:
    own = Fact.objects.filter(id__in=ids)
    merged = ever_merged_into(own)
    every = Fact.objects.filter(id__in=ids | merged)
    forget_briefed(every)
    unlink(ids | merged)
    ends = [
        pk for pair in Edge.objects.filter(fact__in=own).values_list("subject_id", "object_id") for pk in pair
    ]
    gone = forget_reads(every)
    gone += deleted(Passage.objects.filter(fact__in=every)) + deleted(Edge.objects.filter(fact__in=every))
    gone += forget_rows(Review.objects.filter(Q(first__in=every) | Q(second__in=every)))
    gone += forget_rows(Write.objects.filter(fact__in=every)) + forget_rows(every)
    only_mentioned = Entity.objects.filter(
        id__in=ends, declared=False, outgoing=None, incoming=None, members=None
    )
    return gone + forget_entities(list(only_mentioned.values_list("id", flat=True)))


def with_members(ids: set[int]) -> set[int]:
    """A fact's text is also that of whatever was consolidated into it."""
    members = set(
        Fact.objects.filter(successor__in=ids, status=State.CONSOLIDATED).values_list("id", flat=True)
    )
    return ids | with_members(members - ids) if members - ids else ids


def ever_merged_into(facts: QuerySet[Fact]) -> set[int]:
    """Their histories hold the text even after the member has left, so they go whole."""
    successors = (
        changes_to(facts)
        .filter(after__status=State.CONSOLIDATED)
        .values_list("after__successor_id", flat=True)
    )
    ids = {*successors, *facts.values_list("successor_id", flat=True)} - {None}
    merged = Fact.objects.filter(id__in=ids, writes__outcome=Outcome.MERGED)
    return set(merged.values_list("id", flat=True))


def unlink(ids: set[int]) -> None:
    """The other members of a merged fact stand alone again, and no undo may point anything back here."""
    for head in Fact.objects.filter(id__in=ids):
        head.predecessors.filter(status=State.CONSOLIDATED).update(
            status=head.status, expires_at=head.expires_at
        )
    Fact.objects.filter(successor__in=ids).update(successor=None)
    pointing = Change.objects.filter(
        Q(after__successor_id__in=list(ids)) | Q(before__successor_id__in=list(ids)),
        scope__in=scopes_around(Fact.objects.filter(id__in=ids)),
    )
    # When a fact was superseded is its own history, which a read of the past needs.
    for change in pointing:
        if {change.before.get("status"), change.after.get("status")} == {State.LIVE, State.SUPERSEDED}:
            change.before["successor_id"] = change.after["successor_id"] = None
            change.save(update_fields=["before", "after"])
    pointing.delete()


def forget_reads(facts: QuerySet[Fact]) -> Counter[str]:
    """A query that found a fact is likely to quote it."""
    gone: Counter[str] = Counter()
    for space, pk in facts.values_list("space_id", "id"):
        gone += deleted(
            Event.objects.filter(space=space, is_read=True, detail__contains={"results": [{"fact": pk}]})
        )
    return gone


def briefed_with(facts: QuerySet[Fact]) -> QuerySet[Conversation]:
    owners = facts.values_list("scope__labels", flat=True).distinct()
    return Conversation.objects.filter(
        customer__in=ever_with(labels["customer"] for labels in owners if "customer" in labels)
    )


def forget_briefed(facts: QuerySet[Fact]) -> None:
    discard_previews(briefed_with(facts))
    talks = list(briefed_with(facts))
    ids = set(
        facts.filter(id__in=[item["id"] for talk in talks for item in talk.briefing["items"]]).values_list(
            "id", flat=True
        )
    )
    strip(talks, lambda part: part.get("id") in ids)


def forget_shared_briefings(code: str) -> None:
    """What the calls of another id were told of this customer, while the two were merged."""
    if ever_with([code]) != {code}:
        forget_briefed(Fact.objects.filter(scope__labels__contains={"customer": code}))
        for row in AttributeValue.objects.filter(customer__code=code):
            unbrief(row, ever_held(row))


def forget_space(space: Space) -> None:
    """Its facts and values leave the briefings that stay."""
    from_here = [{"space": space.slug}]
    previewed = [
        {"attributes": from_here},
        {"briefing": {"items": from_here}},
        {"briefing": {"values": from_here}},
    ]
    for preview in previewed:
        discard_previews(Conversation.objects.filter(briefing__contains={PREVIEW: preview}))
    talks = Conversation.objects.filter(
        Q(briefing__contains={"items": from_here}) | Q(briefing__contains={"values": from_here})
    )
    strip(talks.iterator(), lambda part: part["space"] == space.slug)


def strip(talks: Iterable[Conversation], unwanted: Callable[[Part], bool]) -> None:
    for talk in talks:
        if without(talk.briefing, unwanted) is not talk.briefing:
            talk.refresh_from_db(from_queryset=Conversation.objects.select_for_update())
            talk.briefing = without(talk.briefing, unwanted)
            talk.save(update_fields=["briefing"])


def strike_turns(places: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Whole turns, each named by its run's id and its position, and what the trace quotes of them."""
    places_struck = []
    for pk, position in sorted(set(places)):
        run = Run.objects.select_for_update().filter(pk=pk).first()
        if run and position < len(run.messages):  # Retention may have removed the transcript.
            said = texts_of(run.messages)
            text, run.messages[position]["text"] = said[position], ERASED
            follow_turns(reads_in(run), said, texts_of(run.messages))
            save_without(run, text)
            places_struck.append((pk, position))
            leave_summary_of(run, text)
            leave_drafts_of(run, text)
    return places_struck


def save_without(run: Run, turn: str) -> None:
    for part in run.dropped:
        part["text"] = ERASED if part["text"] in turn else part["text"].replace(turn, ERASED)
    run.save(update_fields=["messages", "dropped"])


def leave_drafts_of(run: Run, turn: str) -> None:
    """The run may be a draft, or may have been kept from one that has the same turn."""
    remove_writes(run.scope, lambda line: line in turn)
    discard_previews(Conversation.objects.filter(run__scope=run.scope))
    drafts = Run.objects.filter(draft=True, scope=run.scope, messages__contains=[{"text": turn}])
    for draft in drafts.select_for_update().order_by("id"):
        draft.messages = [
            each | {"text": ERASED} if each["text"] == turn else each for each in draft.messages
        ]
        save_without(draft, turn)


def leave_summary_of(run: Run, turn: str) -> None:
    def is_from_turn(item: str) -> bool:
        return any(coverage(part, turn) >= SAME_WORDS for part in DATE.sub("", item).split(" → "))

    for summary in Fact.objects.filter(handling=Handling.SUMMARY, writes__run=run.name).distinct():
        if any(is_from_turn(line) for write in summary.writes.all() for line in write.quote.splitlines()):
            rewrite_summary(summary, is_from_turn)


def redact_runs(facts: QuerySet[Fact]) -> None:
    """Strike the facts' words and quotes from the transcripts that they came from or were told in."""
    writes = list(Write.objects.filter(fact__in=facts).values_list("run", "quote", "content"))
    passages = {text for _run, *texts in writes for text in texts}
    runs = Run.objects.filter(
        Q(name__in=[run for run, *_texts in writes]) | Q(id__in=briefed_with(facts).values("run"))
    )
    strike(runs, passages)
    strike_queries(facts, passages)


def strike_queries(facts: QuerySet[Fact], passages: set[str]) -> None:
    """A query may say what a fact says and not have found it, as when it came first, or outside any run."""
    lines = {line for passage in passages for line in passage.splitlines() if len(line) >= SHORT_CHARACTERS}
    owners = {labels.get("customer") for labels in facts.values_list("scope__labels", flat=True)} - {None}
    scopes = Q(id__in=scopes_around(facts))
    for code in ever_with(owners):
        scopes |= Q(labels__contains={"customer": code})
    reads = Event.objects.filter(
        is_read=True, scope__in=Scope.objects.filter(scopes), detail__has_key="query"
    )
    edited = []
    for read in reads.only("detail").iterator():
        if any(line in read.detail["query"] for line in lines):
            read.detail["query"] = struck(read.detail["query"], lines)
            edited.append(read)
    Event.objects.bulk_update(edited, ["detail"], batch_size=500)


def strike(runs: QuerySet[Run], passages: set[str]) -> None:
    for run in runs.select_for_update().order_by("id") if passages else []:
        said = texts_of(run.messages)
        for part in (*run.messages, *run.dropped):
            part["text"] = struck(part["text"], passages)
        follow_turns(reads_in(run), said, texts_of(run.messages))
        run.document = struck(run.document, passages)
        run.save(update_fields=["messages", "dropped", "document"])


def forget_values_from(facts: QuerySet[Fact]) -> Counter[str]:
    """An attribute that was extracted from the same words holds them too, now or in its history."""
    quotes = defaultdict(set)
    for labels, quote in Write.objects.filter(fact__in=facts).values_list("scope__labels", "quote"):
        quotes[labels.get("customer")].add(quote)
    gone: Counter[str] = Counter()
    for row in AttributeValue.objects.filter(customer__code__in=quotes).select_related("customer"):
        erased = quotes[row.customer.code]
        if overlaps(row.quote, erased):
            gone += forget_value(row)
            continue
        history = changes_to(AttributeValue.objects.filter(pk=row.pk))
        if ends := [each.pk for each in history if overlaps(each.before.get("quote", ""), erased)]:
            past = history.filter(id__lte=max(ends))
            unbrief(row, [each.before["value"] for each in past if "value" in each.before])
            past.delete()
    return gone


def overlaps(words: str, quotes: set[str]) -> bool:
    return any(quote and words and (quote in words or words in quote) for quote in quotes)


def forget_value(row: AttributeValue) -> Counter[str]:
    unbrief(row, ever_held(row))
    return forget_rows(AttributeValue.objects.filter(pk=row.pk))


def ever_held(row: AttributeValue) -> list[Any]:
    changes = changes_to(AttributeValue.objects.filter(pk=row.pk))
    return [row.value, *(each.before.get("value") for each in changes)]


def unbrief(row: AttributeValue, values: list[Any]) -> None:
    """By value and not by label, which an admin may have changed since."""
    space = row.scope and row.scope.space.slug
    talks = Conversation.objects.filter(customer__in=ever_with([row.customer.code]))
    discard_previews(talks)
    strip(talks, lambda part: "value" in part and part["value"] in values and part["space"] == space)


def forget_entities(ids: list[int]) -> Counter[str]:
    Entity.objects.filter(merged_into__in=ids).update(merged_into=None, node=F("handle"))
    Change.objects.filter(
        Q(after__merged_into_id__in=ids) | Q(before__merged_into_id__in=ids), scope__space__entities__in=ids
    ).delete()
    gone = forget_rows(Review.objects.filter(entities__overlap=ids)) + forget_rows(
        Alias.objects.filter(entity__in=ids)
    )
    return gone + forget_rows(Entity.objects.filter(id__in=ids))

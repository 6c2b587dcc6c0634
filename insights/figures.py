"""What the Insights tab draws, and its wording."""

from dataclasses import dataclass

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext as _

from facts.models import Outcome, View
from facts.queries.lists import stale_days
from insights.charts import Box, Chart, Series, treemap
from insights.queries.activity import Activity
from insights.queries.counts import Counts
from insights.queries.themes import Outline
from spaces.models import Space

SHAPES = {"wide": 2.0, "tall": 0.7}
OUTCOME_COLOURS = {
    Outcome.CREATED: "accent",
    Outcome.FOLDED: "teal",
    Outcome.SUPERSEDED: "amber",
    Outcome.SUPPRESSED: "grey",
}


@dataclass
class FactList:
    view: View
    count: int | None
    meaning: str


def charts(activity: Activity) -> list[Chart]:
    of, days = activity.of, activity.days
    outcomes = [Series(str(each.label), colour, of(each)) for each, colour in OUTCOME_COLOURS.items()]
    recalls = [
        Series(_("Found something"), "accent", of("recalls") - of("empty_recalls")),
        Series(_("Found nothing"), "amber", of("empty_recalls")),
    ]
    calls = [
        Series(_("Briefed"), "accent", of("briefed")),
        Series(_("Not briefed"), "grey", of("calls") - of("briefed")),
    ]
    reports = [Series(_("Useful"), "green", of("useful")), Series(_("Wrong"), "red", of("wrong"))]
    asked, called, reported = of("recalls").total(), of("calls").total(), sum(each.total for each in reports)
    return [
        Chart(_("Writes"), intcomma(sum(each.total for each in outcomes)), "", days, outcomes),
        Chart(_("Recalls"), intcomma(asked), share(_("%s empty"), recalls[1].total, asked), days, recalls),
        Chart(_("Calls"), intcomma(called), share(_("%s briefed"), calls[0].total, called), days, calls),
        Chart(
            _("Reports"), intcomma(reported), share(_("%s useful"), reports[0].total, reported), days, reports
        ),
        *model_charts(activity),
    ]


def model_charts(activity: Activity) -> list[Chart]:
    of, days = activity.of, activity.days
    if not (called := of("model_calls").total()):
        return []
    calls = [
        Series(_("Answered"), "accent", of("model_calls") - of("model_failures")),
        Series(_("Failed"), "red", of("model_failures")),
    ]
    tokens = [
        Series(_("Input"), "accent", of("model_input_tokens")),
        Series(_("Output"), "teal", of("model_output_tokens")),
    ]
    return [
        Chart(_("Model calls"), intcomma(called), share(_("%s failed"), calls[1].total, called), days, calls),
        Chart(_("Tokens"), intcomma(sum(each.total for each in tokens)), "", days, tokens),
    ]


def share(wording: str, part: int, whole: int) -> str:
    return wording % f"{part / whole:.0%}" if whole else ""


def fact_lists(space: Space, counts: Counts) -> list[FactList]:
    meanings = {
        View.NEVER_USED: _("No agent has been given them"),
        View.STALE: _("Not stated or recalled for %s days") % f"{stale_days(space):g}",
        View.REPORTED: _("An agent or a person said so"),
        View.SENSITIVE: _("Health, religion and the like"),
        View.MOST_USED: _("The ones that had better be right"),
    }
    return [FactList(view, counts.of.get(view), meaning) for view, meaning in meanings.items()]


def theme_maps(themes: list[Outline]) -> dict[str, list[tuple[Outline, Box]]]:
    """One layout for each shape of frame. The stylesheet shows the one that fits."""
    sizes = [theme.size for theme in themes]
    return {name: list(zip(themes, treemap(sizes, aspect), strict=True)) for name, aspect in SHAPES.items()}

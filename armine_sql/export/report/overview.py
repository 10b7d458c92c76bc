"""For the analyst, at the foot of the page: what was mined, and how much was found."""

from typing import Any

from armine_sql.analysis.summary import Summary, Totals
from armine_sql.credentials import masked
from armine_sql.export.report.markup import html, tag
from armine_sql.options.declare import flag

# The options that change what a rule means. The others may name private files or queries.
_TELLING = (
    *("filter", "top", "max_len", "max_consequent", "across", "value"),
    *("antecedent", "consequent", "contains", "exclude"),
)


def overview(summary: Summary, options: dict[str, Any]) -> str:
    facts = (
        tag("div", tag("dt", text=title), tag("dd", text=figure))
        for title, figure in _facts(summary.totals, options).items()
    )
    lines = filter(None, (_settings(options), *map(masked, summary.notes), *summary.warnings))
    return html(
        tag("dl", *facts, class_="facts"),
        tag("ul", *(tag("li", text=line) for line in lines), class_="notes"),
    )


def _facts(totals: Totals, options: dict[str, Any]) -> dict[str, str]:
    facts = {"Baskets": f"{totals.baskets:,}"}
    if "by" in options:
        facts[f"Segments, by {options['by']}"] = f"{totals.segments:,}"
    floors = sorted({totals.least_min_count, totals.greatest_min_count})
    facts["Frequent itemsets"] = f"{totals.itemsets:,}"
    facts["Rules"] = f"{totals.rules:,}"
    facts["Least baskets for a rule"] = " to ".join(f"{floor:,}" for floor in floors)
    if totals.minconf:
        facts["Least confidence"] = f"{totals.minconf * 100:g}%"
    return facts


def _settings(options: dict[str, Any]) -> str:
    given = {key: options[key] for key in _TELLING if key in options}
    settings = [
        f"{flag(key)} “{masked(str(value))}”"
        for key, values in given.items()
        for value in (values if isinstance(values, list) else [values])
    ]
    return f"Mined with {', '.join(settings)}." if settings else ""

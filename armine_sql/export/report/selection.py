"""Choose the rules that go on a page, and say which they are."""

from dataclasses import dataclass
from typing import Any

from armine_sql.credentials import masked
from armine_sql.store.format import VALUE_COLUMNS
from armine_sql.store.stored import Stored
from armine_sql.templates import commas, name

_MEASURES = (
    *("rule_id", "itemset_id", "f11", "f10", "f01", "f00", "support", "confidence", "lift"),
    *("leverage", "conviction", "improvement", "adjusted_lift", "redundant"),
)
_TESTED_PER_PLACE = 3  # how many rules compete for each place on the page
_LEAST_TESTED = 200_000
_OWN_RULES = 6  # how many of its best each item and each segment brings


@dataclass(frozen=True)
class Selection:
    """Rows of rules.sql, by column, and of tallies.sql. `scope` says which rules these are."""

    rules: list[dict[str, Any]]
    items: list[tuple[Any, ...]]
    segments: list[tuple[Any, ...]]
    scope: str


def select_rules(stored: Stored, where: str | None, limit: int, total: int) -> Selection:
    """The best `limit` that meet a condition, out of the run's `total` rules."""
    holes = {
        "rule_measures": stored.view("rule_measures"),
        "where": where and stored.engine.verbatim(where),
    }
    segments = _rows(stored, "tallies#segments", **holes)
    matching = sum(found for *_, found in segments)
    if not matching:
        return Selection([], [], [], _extent(0, 0, total, where))
    shortlisted = max(_TESTED_PER_PLACE * limit, _LEAST_TESTED)
    rules, significant = _best(stored, limit=limit, shortlisted=shortlisted, **holes)
    scope = _extent(len(rules), matching, total, where)
    if len(rules) < matching:
        scope += _choice(rules, significant, all_tested=matching <= shortlisted)
    items = _rows(stored, "tallies#items", **holes)
    return Selection(rules, items, segments, scope)


def _best(stored: Stored, **holes: object) -> tuple[list[dict[str, Any]], int]:
    """The page's rules, and how many of the shortlist are significant."""
    layout = stored.layout
    measures = _MEASURES + VALUE_COLUMNS * layout.valued + ("customers",) * bool(layout.customer)
    holes |= {"own_rules": _OWN_RULES, "shown": commas(map(name, measures))}
    with stored.engine.workspace():
        for step in ("shortlist", "judged"):
            select = layout.render(f"export/report/rules#{step}", **holes)
            holes[step] = stored.engine.for_reuse(step, select)
        rows = _rows(stored, "rules#chosen", **holes)
    columns = ("antecedent", "consequent", "segment", *measures, "p_value")
    return [dict(zip(columns, row[1:], strict=True)) for row in rows], rows[0][0]


def _rows(stored: Stored, template: str, **holes: object) -> list[tuple[Any, ...]]:
    # Only a stream gets our planner settings, without which PostgreSQL takes minutes.
    return list(stored.engine.stream(stored.layout.render(f"export/report/{template}", **holes)))


def _extent(held: int, matching: int, total: int, where: str | None) -> str:
    if not total:
        return "This run has no rules to explore."
    if not where:
        share = (
            "every rule of the run" if held == total else f"{held:,} of the run's {total:,} rules"
        )
        return f"This page holds {share}."
    meeting = f"Of the run's rules ({total:,}), the condition “{masked(where)}” keeps {matching:,}."
    if not matching:
        return meeting
    return f"{meeting} This page holds {'all' if held == matching else f'{held:,}'} of those."


def _choice(rules: list[dict[str, Any]], significant: int, all_tested: bool) -> str:
    held = sum(rule["p_value"] is not None for rule in rules)
    tested = "" if all_tested else " Only a shortlist was tested."
    if not significant:
        return f"{tested} None proved significant."
    return f"{tested} The page has {held:,} of the {significant:,} that proved significant."

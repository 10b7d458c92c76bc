"""Choose the rules that go on a page, and say which they are."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from armine_sql.errors import OptionError
from armine_sql.export.report.limits import MOST_RULES
from armine_sql.store.stored import Stored
from armine_sql.templates import NOTHING, Sql, commas, name, render, sql

_MEASURES = (
    *("rule_id", "itemset_id", "f11", "f10", "f01", "f00", "support", "confidence", "lift"),
    *("leverage", "conviction", "improvement", "adjusted_lift", "redundant"),
)
_VALUES = ("item_value", "basket_value")


@dataclass(frozen=True)
class Rule:
    """Its sides are lists of item ids, and its measures are keyed by their columns."""

    antecedent: list[int]
    consequent: list[int]
    segment_id: int
    measures: dict[str, Any]


@dataclass(frozen=True)
class Selection:
    rules: list[Rule]
    ranking: str
    scope: str  # which of the run's rules these are, in words


def select_rules(stored: Stored, where: str | None, limit: int) -> Selection:
    if not isinstance(limit, Integral) or not 1 <= limit <= MOST_RULES:
        raise OptionError(
            f"--limit {limit} is not from 1 to {MOST_RULES:,}, the most rules that a page holds. "
            "Give a number in that range, and choose among the rules with --where."
        )
    layout = stored.layout
    ranking = "item_value" if layout.valued else "leverage"
    condition = sql("WHERE ({c})", c=stored.engine.verbatim(where)) if where else NOTHING
    total = _count(stored, stored.table("rules"), NOTHING)
    matching = _count(stored, stored.view("rule_measures"), condition) if where else total
    rules = _best(stored, condition, ranking, int(limit)) if matching else []
    scope = _extent(len(rules), matching, total, where)
    if len(rules) < matching:
        scope += _choice(rules, ranking, layout.by)
    return Selection(rules, ranking, scope)


def _count(stored: Stored, rules: Sql, condition: Sql) -> int:
    select = sql("SELECT count(*) FROM {r} AS rule_measures {c}", r=rules, c=condition)
    return int(stored.engine.fetch(select)[0][0])


def _best(stored: Stored, condition: Sql, ranking: str, limit: int) -> list[Rule]:
    layout = stored.layout
    measures = (*_MEASURES, *_VALUES) if layout.valued else _MEASURES
    order = sql("{ranking} DESC, confidence DESC, rule_id ASC", ranking=name(ranking))
    turn = sql("row_number() OVER (PARTITION BY tier, segment_id ORDER BY {order})", order=order)
    select = render(
        "export/report/rules",
        **layout.tables,
        rule_measures=stored.view("rule_measures"),
        significant_rules=stored.view("significant_rules"),
        measures=commas(map(name, measures)),
        where=condition,
        turn=turn if layout.by else 1,
        order=order,
        limit=limit,
    )
    return [
        Rule(left, right, segment_id, dict(zip((*measures, "p_value"), values, strict=True)))
        for left, right, segment_id, *values in stored.engine.fetch(select)
    ]


def _extent(held: int, matching: int, total: int, where: str | None) -> str:
    if not total:
        return "This run has no rules to explore."
    if not where:
        share = (
            "every rule of the run" if held == total else f"{held:,} of the run's {total:,} rules"
        )
        return f"This page holds {share}."
    meeting = f"Of the run's rules ({total:,}), the condition “{where}” keeps {matching:,}."
    if not matching:
        return meeting
    return f"{meeting} This page holds {'all' if held == matching else f'{held:,}'} of those."


def _choice(rules: list[Rule], ranking: str, by: str | None) -> str:
    significant = sum(rule.measures["p_value"] is not None for rule in rules)
    best = f"of highest {ranking.replace('_', ' ')}" + (f" from each {by} in turn" if by else "")
    if significant == len(rules):
        return f" They are significant ones, those {best}."
    others = f"those {best}, with redundant ones last"
    if not significant:
        return f" None is significant, so they are {others}."
    return f" Every significant one is here ({significant:,}); the others are {others}."

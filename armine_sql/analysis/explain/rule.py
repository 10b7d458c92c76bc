"""All that a run knows of one rule."""

from numbers import Integral
from typing import Any

from armine_sql.analysis.explain.examples import find_examples
from armine_sql.analysis.explain.words import Explanation, Simpler
from armine_sql.errors import OptionError, ResultError
from armine_sql.options.thresholds import LARGEST_COUNT
from armine_sql.store.measures.significance import with_significance
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, literal, render, sql, subquery

MOST_SIMPLER = 10


def explain(stored: Stored, rule: object, examples: int, *, trust_sql: bool) -> Explanation:
    if not isinstance(examples, Integral) or not 0 <= examples <= LARGEST_COUNT:
        raise OptionError(f"--examples {examples} is no count. Give a whole number, 0 or more.")
    rule_id = _find(stored, str(rule).strip())
    row = _row(stored, _only(stored.view("rule_measures"), rule_id))
    tested = with_significance(stored.layout, subquery(_only(stored.table("rules"), rule_id)))
    p_values = stored.engine.fetch(sql("SELECT p_value FROM {t} AS tested", t=tested))
    simpler, total = _simpler(stored, row)
    found, note = [], None
    if examples:
        found, note = find_examples(stored, row, int(examples), trust_sql=trust_sql)
    p_value = p_values[0][0] if p_values else None
    return Explanation(row, stored.layout.by, p_value, simpler, total, found, note)


def _find(stored: Stored, text: str) -> int:
    """The rule with this id, or else with this key."""
    engine, rules = stored.engine, stored.table("rules")
    is_number = text.isascii() and text.isdigit() and len(text) <= 18
    if is_number and engine.fetch(_only(rules, int(text))):
        return int(text)
    keyed = sql(
        "SELECT rule_id FROM {view} WHERE rule_key = {key} ORDER BY rule_id ASC LIMIT 2",
        view=stored.view("rules"),
        key=literal(text.upper()),
    )
    match engine.fetch(keyed):
        case [(rule_id,)]:
            return int(rule_id)
        case []:
            raise ResultError(
                f"There is no rule {text} in {stored.schema}. Ids change with the data and have "
                "gaps: take one from `armine-sql rules`."
            )
    raise ResultError(f"Several segments have the rule {text}. Give its rule_id in one of them.")


def _only(rules: Sql, rule_id: int) -> Sql:
    return sql("SELECT * FROM {rules} WHERE rule_id = {id}", rules=rules, id=rule_id)


def _row(stored: Stored, select: Sql) -> dict[str, Any]:
    [values] = stored.engine.fetch(select)
    return dict(zip(stored.engine.columns(select), values, strict=True))


def _simpler(stored: Stored, rule: dict[str, Any]) -> tuple[list[Simpler], int]:
    """The most confident of the simpler rules, and how many there are."""
    layout = stored.layout
    select = render(
        "analysis/explain/simpler",
        **layout.tables,
        rule_id=rule["rule_id"],
        labels=sql("labels" if layout.labelled else "items"),
        most=MOST_SIMPLER,
    )
    rows = stored.engine.fetch(select)
    count, baskets = rule["support_count"], rule["antecedent_support_count"]
    simpler = [
        Simpler(text, rule_id, hits, hits / trials, count * trials > hits * baskets)
        for text, rule_id, hits, trials, _ in rows
    ]
    return simpler, rows[0][-1]

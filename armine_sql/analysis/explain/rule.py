"""All that a run knows of one rule."""

from typing import Any

from armine_sql.analysis.answers import Answer
from armine_sql.analysis.explain.examples import find_examples
from armine_sql.analysis.explain.explanation import Explanation, Simpler
from armine_sql.errors import ResultError
from armine_sql.options.questions import Explaining
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, render

MOST_SIMPLER = 10
_LONGEST_ID = 18  # digits


def explain(stored: Stored, rule: object, asked: Explaining) -> Explanation:
    layout, rule_id = stored.layout, _find(stored, str(rule).strip())
    measured = layout.render("analysis/explain#measured", rule_id=rule_id)
    [row] = Answer.of(stored, measured).records()
    found, note = find_examples(stored, row, asked)
    return Explanation(row, layout.by, row["p_value"], *_simpler(stored, row), found, note)


def _find(stored: Stored, text: str) -> int:
    """The rule with this id, or else with this key."""
    is_number = text.isascii() and text.isdigit() and len(text) <= _LONGEST_ID
    if is_number and stored.engine.fetch(_only(stored.table("rules"), int(text))):
        return int(text)
    keyed = render("analysis/explain#by_key", given=stored.view("rules"), key=text.upper())
    match stored.engine.fetch(keyed):
        case [(rule_id,)]:
            return int(rule_id)
        case []:
            raise ResultError(
                f"There is no rule {text} in {stored.schema}. Ids change with the data and have "
                "gaps: take one from `armine-sql rules`."
            )
    raise ResultError(f"Several segments have the rule {text}. Give its rule_id in one of them.")


def _only(rules: Sql, rule_id: int) -> Sql:
    return render("analysis/explain#by_id", given=rules, rule_id=rule_id)


def _simpler(stored: Stored, rule: dict[str, Any]) -> tuple[list[Simpler], int]:
    """The most confident of the simpler rules, and how many there are."""
    select = stored.layout.render(
        "analysis/explain#simpler", rule_id=rule["rule_id"], most=MOST_SIMPLER
    )
    rows = stored.engine.fetch(select)
    count, baskets = rule["support_count"], rule["antecedent_support_count"]
    simpler = [
        Simpler(text, rule_id, hits, hits / trials, count * trials > hits * baskets)
        for text, rule_id, hits, trials, _ in rows
    ]
    return simpler, rows[0][-1]

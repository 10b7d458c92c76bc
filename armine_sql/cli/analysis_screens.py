"""Previews, explanations, offers and changes, as a person reads them."""

import csv
import sys
from collections.abc import Iterable, Sequence
from dataclasses import asdict, fields
from typing import Any

from rich.console import Console

from armine_sql.analysis.answers import as_typed, percent
from armine_sql.analysis.explain.examples import Example
from armine_sql.analysis.explain.explanation import Explanation
from armine_sql.analysis.preview.estimates import Estimate
from armine_sql.analysis.preview.profile import Preview
from armine_sql.api.compare import Comparison
from armine_sql.cli.printing import HEADINGS, console, on_terminal, print_table, rule_text, say
from armine_sql.export.rows import Rows

Row = dict[str, Any]
_AMOUNT_WIDTH = 16
_USUAL_MEASURES = (
    *("support", "confidence", "lift", "adjusted_lift", "leverage", "conviction"),
    *("improvement", "phi", "cosine", "jaccard", "odds_ratio", "fisher_p"),
)


def print_preview(preview: Preview) -> None:
    """In a pipe, the estimates are the result, and the profile goes to standard error."""
    screen = console(stderr=not on_terminal())
    for note in preview.notes:
        say(note, "dim", to=screen)
    say(preview.headline, "bold", to=screen)
    commonest = [(one.label, one.support_count, one.support) for one in preview.commonest]
    _section(screen, ["commonest items", "baskets", "support"], commonest)
    if preview.warnings:
        screen.print()
    for warning in preview.warnings:
        say(warning, "yellow", to=screen)
    if on_terminal():
        rows = [_estimate_row(preview, one) for one in preview.estimates]
        _section(screen, ["minsup", "baskets", *_flush_right("itemsets", "rules"), ""], rows)
    else:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(field.name for field in fields(Estimate))
        for one in preview.estimates:
            writer.writerow((asdict(one) | {"exact": as_typed(one.exact)}).values())


def _estimate_row(preview: Preview, one: Estimate) -> tuple[object, ...]:
    amounts = _flush_right(*preview.amounts(one))
    remarks = ["past the budget" * preview.is_past_budget(one), preview.closed(one)]
    return one.minsup, one.min_count, *amounts, "; ".join(filter(None, remarks))


def _flush_right(*texts: str) -> list[str]:
    return [text.rjust(_AMOUNT_WIDTH) for text in texts]


def print_explanation(explanation: Explanation, *, all_measures: bool) -> None:
    screen = console()
    say(explanation.title, "bold", to=screen)
    screen.print()
    for sentence in explanation.words:
        say(sentence, to=screen)
    _print_contingency(screen, explanation)
    _print_simpler(screen, explanation)
    _print_measures(screen, explanation, explanation.measures if all_measures else _USUAL_MEASURES)
    if explanation.examples:
        rows = [_example_row(example) for example in explanation.examples]
        _section(screen, ["basket", "rule holds", "items"], rows)
    if explanation.note:
        say(explanation.note, "yellow")


def _print_contingency(screen: Console, explanation: Explanation) -> None:
    f11, f10, f01, f00 = explanation.contingency
    left, right = (explanation.rule[f"{side}_text"] for side in ("antecedent", "consequent"))
    rows = [(f"with {left}", f11, f10), ("without", f01, f00), ("all", f11 + f01, f10 + f00)]
    totalled = [(*row, row[1] + row[2]) for row in rows]
    _section(screen, ["baskets", f"with {right}", "without", "all"], totalled)


def _print_simpler(screen: Console, explanation: Explanation) -> None:
    right = explanation.rule["consequent_text"]
    rows = [
        (one.rule_id, rule_text(screen, one.antecedent_text, right), one.confidence, one.beaten)
        for one in explanation.simpler
    ]
    _section(screen, ["id", "simpler rule", "confidence", "beaten"], rows)
    if (more := explanation.simpler_count - len(rows)) > 0:
        say(f"Another {more:,} simpler rules are no more confident than these.", "dim", to=screen)


def _print_measures(screen: Console, explanation: Explanation, names: Iterable[str]) -> None:
    values = explanation.measures
    cells = [(key, "undefined" if values[key] is None else values[key]) for key in names]
    half = (len(cells) + 1) // 2
    rows = [(*a, *b) for a, b in zip(cells[:half], [*cells[half:], ("", None)], strict=False)]
    _section(screen, ["measure", "value", "measure", "value"], rows)


def _example_row(example: Example) -> tuple[object, ...]:
    more = example.size - len(example.items)
    items = ", ".join(example.items) + f" and {more:,} more" * (more > 0)
    return " / ".join(map(str, example.tid)), example.holds_consequent, items


def print_offers(rows: Rows, most: int) -> None:
    screen, found = console(), rows.records(most + 1)
    if not found:
        say("No rule has anything to offer. A lower --minsup or --minconf gives more rules.")
        return
    table = [_offer(screen, row) for row in found[:most]]
    print_table(list(table[0]), [list(row.values()) for row in table], to=screen)
    _say_if_more(found, most)


def _offer(screen: Console, row: Row) -> Row:
    """The label stands for the item, and one column of text for the rule's two sides."""
    row["item"] = row.pop("label")
    row["rule_id"] = row.pop("rule_id")
    row["rule"] = rule_text(screen, row.pop("antecedent_text"), row.pop("consequent_text"))
    names = list(row)
    tids = {key: as_typed(row[key]) for key in names[: names.index("rank")]}
    return {HEADINGS.get(key, key): value for key, value in (row | tids).items()}


def print_changes(comparison: Comparison, most: int) -> None:
    screen, found = console(), comparison.rules.records(most + 1)
    measure, by = comparison.measure, [comparison.by] if comparison.by else []
    rows = [
        (
            row["change"] + " *" * row["significant"],
            rule_text(screen, row["antecedent_text"], row["consequent_text"]),
            *(_share(row, measure, side) for side in "ab"),
            row["p_value"],
            *(as_typed(row[column]) for column in by),
        )
        for row in found[:most]
    ]
    if rows:
        _section(screen, ["change", "rule", *comparison.names, "p_value", *by], rows)
        say(
            f"Figures are {measure}. * is more than chance, and <= or >= is a bound set by minsup.",
            "dim",
        )
    _say_if_more(found, most)


def _share(row: Row, measure: str, side: str) -> str:
    """One side's figure, or its bound, and why that side lacks the rule."""
    share, bound = row[f"{measure}_{side}"], row[f"{measure}_at_most"]
    cause = (
        row["missing"]
        if row[f"rule_id_{side}"] is None and f"support_{side}_at_least" not in row
        else None
    )
    if share is None and (least := row.get(f"{measure}_{side}_at_least")):
        return f">= {percent(least)}"
    if share is None and bound is not None:
        return f"<= {percent(bound)}"
    return ("?" if share is None else percent(share)) + (f" ({cause})" if cause else "")


def _say_if_more(found: list[Row], most: int) -> None:
    """`found` has one row past the last to show, if there is one."""
    if len(found) > most:
        say(f"These are the first {most}. A pipe or --output FILE gets every row.", "dim")


def _section(screen: Console, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    screen.print()
    print_table(columns, rows, to=screen)

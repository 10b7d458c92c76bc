"""A run's summary as HTML that takes its looks from the notebook around it."""

from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from armine_sql.analysis.summary import Summary
from armine_sql.credentials import masked
from armine_sql.export.report.markup import html, tag

_SIDES = {"antecedent_text": "If", "consequent_text": "Then", "items_text": "Items"}
_FIGURES: dict[str, tuple[str, Callable[[Any], str]]] = {
    "support_count": ("Baskets", "{:,}".format),
    "support": ("Support", lambda share: f"{share * 100:.3g}%"),
    "confidence": ("Confidence", lambda share: f"{share * 100:.3g}%"),
    "lift": ("Lift", "{:,.2f}".format),
    "item_value": ("Item value", "{:,.2f}".format),
}
# Jupyter would otherwise typeset whatever lies between two dollar signs.
_NO_MATH = "tex2jax_ignore mathjax_ignore"


def notebook_summary(summary: Summary, by: str | None) -> str:
    lines = [
        tag("p", tag("b", text=summary.headline)),
        *(tag("p", text=masked(line)) for line in (*summary.notes, *summary.warnings)),
    ]
    columns = summary.best.columns
    if rows := [dict(zip(columns, row, strict=True)) for row in summary.best.fetchall()]:
        lines += [tag("p", text=summary.basis), _table([_cells(row, by) for row in rows])]
    return html(tag("div", *lines, class_=_NO_MATH))


def _cells(row: dict[str, Any], by: str | None) -> list[tuple[str, str, str]]:
    """The heading, text and alignment of each cell."""
    if "items" in row:
        row = {"items_text": ", ".join(map(str, row["items"]))} | row
    names = [(title, row[key]) for key, title in _SIDES.items() if key in row]
    if by:
        names.append((by, "NULL" if row[by] is None else str(row[by])))
    figures = [(title, show(row[key])) for key, (title, show) in _FIGURES.items() if key in row]
    return [(*cell, "left") for cell in names] + [(*cell, "right") for cell in figures]


def _table(rows: list[list[tuple[str, str, str]]]) -> Element:
    head = tag("tr", *(_cell("th", heading, side) for heading, _, side in rows[0]))
    body = (tag("tr", *(_cell("td", text, side) for _, text, side in row)) for row in rows)
    return tag("table", tag("thead", head), tag("tbody", *body))


def _cell(kind: str, text: str, side: str) -> Element:
    return tag(kind, text=text, style=f"text-align: {side}")

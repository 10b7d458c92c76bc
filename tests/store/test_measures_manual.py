"""The manual's tables agree with the code. Run as a module, this rewrites the catalogue's."""

import re

import pytest

from armine_sql.store.measures.catalogue import MEASURES, Property
from tests.conftest import ROOT
from tests.store.contingency import measures_of

PAGE = ROOT / "docs" / "measures.md"
CATALOGUE = re.compile(r"(<!-- catalogue: .*? -->\n).*?(<!-- end of catalogue -->)", re.DOTALL)


def with_current_catalogue(page):
    lines = [
        "| measure | formula | range | symmetric | inversion-invariant | null-invariant |",
        "|---|---|---|:-:|:-:|:-:|",
    ]
    for m in MEASURES.values():
        flags = " | ".join("yes" if flag in m.properties else "no" for flag in Property)
        lines.append(f"| `{m.name}` | `{m.formula}` | {m.range} | {flags} |")
    updated, found = CATALOGUE.subn(lambda old: "\n".join([old[1], *lines, "", old[2]]), page)
    assert found == 1
    return updated


def test_the_manual_shows_the_catalogue():
    page = PAGE.read_text()
    assert page == with_current_catalogue(page), f"run python -m {__name__}"


def test_the_three_tables_of_the_guide(con):
    rows = re.findall(r"^\| [\w =>]+ \| ((?:[-\d.]+ \| ?){8})$", PAGE.read_text(), re.MULTILINE)
    rows = [[float(cell) for cell in row.split("|")[:-1]] for row in rows]
    assert len(rows) == 3
    found = measures_of(con, [row[:4] for row in rows], "confidence, lift, phi, cosine")
    for row, measures in zip(rows, found, strict=True):
        assert row[4:] == pytest.approx(list(measures.values()), abs=0.0051)


if __name__ == "__main__":
    PAGE.write_text(with_current_catalogue(PAGE.read_text()))

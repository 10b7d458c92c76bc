"""Tell an earlier export from any other file, by its leading columns."""

import contextlib
import csv
import glob
import json
from pathlib import Path

from armine_sql.engines.duckdb.engine import DuckDBEngine
from armine_sql.errors import OptionError
from armine_sql.export.target import check_target
from armine_sql.export.workbook import exported_header
from armine_sql.export.writers import WRITERS
from armine_sql.templates import render

_LEADING = (
    ["rule_id", "antecedent", "consequent", "support_count"],
    ["itemset_id", "items", "size", "support_count"],
    ["change", "antecedent_text", "consequent_text", "support_a"],
    ["item", "label", "support_count", "support"],
    ["item", "label", "rank", "other"],
    ["item", "label", "other", "other_label"],
    ["rule_id", "antecedent_text", "consequent_text", "support_count"],
    ["rule_id", "side", "item", "label"],
    ["size", "joined", "candidates", "frequent"],
    ["source", "baskets", "min_count", "minconf"],
    ["name", "formula", "range", "symmetric"],
)
# Offers, matches and segments start with the user's own columns: a cart's key, or that of --by.
_AFTER_A_KEY = (
    ["rank", "item", "label", "confidence", "lift", "support_count", "rule_id"],
    ["rule_id", "holds"],
    ["baskets", "min_count", "itemsets", "rules"],
)
_FIRST_ROW_BYTES = 1 << 20


def check_export(path: Path, *, replace: bool) -> None:
    if path.suffix.lower() not in WRITERS:
        suffixes = ", ".join(WRITERS)
        raise OptionError(f"--output {path} names no format. End it in one of {suffixes}.")
    check_target(path, _is_export, replace=replace)


def _is_export(path: Path) -> bool:
    try:
        header = _header(path)
    except Exception:  # each library fails in its own way on a file that is not of its format
        return False
    if header is None or any(header[: len(columns)] == columns for columns in _LEADING):
        return True
    return any(header[n : n + len(c)] == c for c in _AFTER_A_KEY for n in range(len(header)))


def _header(path: Path) -> list[str] | None:
    """None for JSON of no rows, which has no columns to show and nothing to lose."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return exported_header(path)
    if suffix == ".parquet":
        with contextlib.closing(DuckDBEngine.open(None)) as engine:
            pattern = glob.escape(str(path.resolve()))
            return list(engine.columns(render("export/files#parquet", path=pattern)))
    with path.open(encoding="utf-8-sig") as file:
        start = file.read(_FIRST_ROW_BYTES)
    if suffix == ".csv":
        return next(csv.reader(start.splitlines()))
    if "".join(start.split()) == "[]":
        return None
    return list(json.JSONDecoder().raw_decode(start.removeprefix("[").lstrip())[0])

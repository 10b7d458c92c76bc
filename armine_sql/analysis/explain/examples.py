"""Baskets that bear a rule out, and baskets that do not, read from the run's source."""

from dataclasses import dataclass, fields
from itertools import groupby
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

from armine_sql.credentials import HIDDEN
from armine_sql.errors import ArmineError, SourceError, blaming
from armine_sql.mining.extensions.taxonomy import extend, lineage_of
from armine_sql.mining.prepare.lines import Lines, normalize
from armine_sql.options.mining import Options
from armine_sql.options.questions import Explaining, checked_count
from armine_sql.options.reading import SourceOptions
from armine_sql.options.segments import may_be_sql, parse_by
from armine_sql.sources.files import STANDARD_INPUT
from armine_sql.sources.inputs import open_inputs
from armine_sql.sources.source import find_name
from armine_sql.store.stored import Stored
from armine_sql.templates import as_text, name, sql

_SHAPING = (
    *("filter", "max_basket", "by", "label", "across", "exclude"),
    *("taxonomy", "items", "item_key", "levels"),
)
_SQL = ("query", "filter")
_MOST_ITEMS = 12


@dataclass(frozen=True)
class Example:
    """A basket that holds the antecedent. `items` are the labels of its first few."""

    tid: tuple[Any, ...]
    holds_consequent: bool
    size: int
    items: tuple[str, ...]


def find_examples(
    stored: Stored, rule: dict[str, Any], asked: Explaining
) -> tuple[list[Example], str | None]:
    """A few baskets of each kind, and a note if there are none or they may mislead."""
    if not (count := checked_count("--examples", asked.examples)):
        return [], None
    given = {key: str(text) for key in _SQL if (text := getattr(asked, key))}
    try:
        with stored.engine.workspace(), blaming(**given):
            sold, extended = _reopen(stored, given, asked.trust_sql)
            holes = {"rule_id": rule["rule_id"], "count": count, "most_items": _MOST_ITEMS}
            select = stored.layout.render(
                "analysis/explain#examples", sold=sold, extended=extended, as_text=as_text, **holes
            )
            rows = stored.engine.fetch(select)
    except ArmineError as error:
        return [], f"No example baskets. {error}"
    examples = [_example(key, [*group]) for key, group in groupby(rows, lambda row: row[3:])]
    totals = {bool(row[3]): row[2] for row in rows}
    if (totals.get(True, 0), totals.get(False, 0)) != (rule["f11"], rule["f10"]):
        return examples, "The source has changed since the run: its counts are no longer these."
    return examples, None


def _example(key: tuple[Any, ...], rows: list[tuple[Any, ...]]) -> Example:
    return Example(tuple(key[1:]), bool(key[0]), rows[0][1], tuple(row[0] for row in rows))


def _reopen(stored: Stored, given: dict[str, str], trusted: bool) -> tuple[Lines, Lines]:
    """The lines as the run saw them: as sold, and with their ancestors."""
    engine, wanted = stored.engine, (*_SHAPING, *(f.name for f in fields(SourceOptions)))
    kept = {key: value for key, value in stored.options.items() if key in wanted} | given
    source = _source(stored, kept)
    for key in _SQL:
        if key in kept and key not in given:
            kept[key] = _vetted(key, kept[key], stored.layout.dialect, trusted)
    if may_be_sql(by := kept.get("by", "segment")):
        is_column = find_name(by, [str(stored.layout.by)])
        expression = name(is_column).text if is_column else parse_by(by)[0]
        kept["by"] = _vetted("by", expression, stored.layout.dialect, trusted) + " AS _armine_by"
    options = Options.from_keywords(kept | {"table": None})
    opened, taxonomy = open_inputs(engine, source, options)
    lines = normalize(engine, opened, options.mining)
    if not taxonomy:
        return lines, lines
    lines, lineage = lineage_of(engine, lines, taxonomy)
    return lines, extend(engine, lines, lineage, options.mining)


def _source(stored: Stored, options: dict[str, Any]) -> str | Path | None:
    details = stored.details
    if details["file"]:
        return _still_there(Path(details["file"]))
    if "query" in options:
        return None
    if not details["in_database"]:
        raise SourceError("The run read its data from Python, and kept none of it.")
    [(table,)] = stored.engine.fetch(sql("SELECT source FROM {run}", run=stored.table("run")))
    if stored.engine.find_table(table) is None:
        raise SourceError(f"The table {table} is not in this database.")
    return str(table)


def _still_there(file: Path) -> Path:
    """Reading a pipe or a terminal again would wait for ever."""
    if file.name == STANDARD_INPUT.name or file.is_fifo() or file.is_char_device():
        raise SourceError("The run read its data from a stream, and kept none of it.")
    return file


def _vetted(key: str, text: str, dialect: str, trusted: bool) -> str:
    """Results may come from anyone, so their SQL runs unasked only if it just tests a row."""
    if HIDDEN in text:
        what = "text" if key == "query" else "credentials"
        raise SourceError(f"Results do not keep the {what} of --{key}. Give --{key} again.")
    if trusted:
        return text
    if key != "query" and (plain := _plain_condition(text, dialect)):
        return plain
    again = "Give it again, or check" if key in _SQL else "Check"
    raise SourceError(f"They need the run's --{key}. {again} run.options and add --trust-sql.")


def _plain_condition(text: str, dialect: str) -> str | None:
    """The condition, rewritten from its syntax tree, if it has no query or unknown function."""
    try:
        [tree] = sqlglot.parse(text, dialect=dialect)
    except (sqlglot.errors.SqlglotError, ValueError):
        return None
    risky = (exp.Query, exp.Table, exp.Anonymous, exp.Command, exp.Dot)
    if not isinstance(tree, exp.Condition | exp.Paren) or tree.find(*risky):
        return None
    if any(test.args.get("field") for test in tree.find_all(exp.In)):
        return None
    return tree.sql(dialect, comments=False)

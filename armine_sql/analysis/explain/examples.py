"""Baskets that bear a rule out, and baskets that do not, read from the run's source."""

from dataclasses import dataclass, fields
from itertools import groupby
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

from armine_sql.engines.base import Engine
from armine_sql.errors import ArmineError, SourceError
from armine_sql.mining.baskets import prepare
from armine_sql.mining.job import Job
from armine_sql.mining.lines import Lines, as_text, normalize
from armine_sql.options.mining import Options
from armine_sql.options.reading import SourceOptions
from armine_sql.sources.files import STANDARD_INPUT
from armine_sql.sources.opening import open_source
from armine_sql.sources.taxonomy import open_taxonomy
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, commas, joined, render, sql, when

_SHAPING = ("filter", "max_basket", "by", "label", "across", "taxonomy", "exclude")
_MOST_ITEMS = 12


@dataclass(frozen=True)
class Example:
    """A basket that holds the antecedent. `items` are the labels of its first few."""

    tid: tuple[Any, ...]
    holds_consequent: bool
    size: int
    items: tuple[str, ...]


def find_examples(
    stored: Stored, rule: dict[str, Any], count: int, *, trust_sql: bool
) -> tuple[list[Example], str | None]:
    """Up to `count` baskets of each kind, and a note if there are none or they may mislead."""
    try:
        with stored.engine.workspace():
            sold, extended = _reopen(stored, trust_sql=trust_sql)
            rows = stored.engine.fetch(_select(stored, rule["rule_id"], sold, extended, count))
    except ArmineError as error:
        return [], f"No example baskets. {error}"
    examples = [_example(key, [*group]) for key, group in groupby(rows, lambda row: row[3:])]
    totals = {bool(row[3]): row[2] for row in rows}
    if (totals.get(True, 0), totals.get(False, 0)) != (rule["f11"], rule["f10"]):
        return examples, "The source has changed since the run: its counts are no longer these."
    return examples, None


def _example(key: tuple[Any, ...], rows: list[tuple[Any, ...]]) -> Example:
    return Example(tuple(key[1:]), bool(key[0]), rows[0][1], tuple(row[0] for row in rows))


def _reopen(stored: Stored, *, trust_sql: bool) -> tuple[Lines, Lines]:
    """The lines as the run saw them: as sold, and with their ancestors."""
    engine, wanted = stored.engine, (*_SHAPING, *(f.name for f in fields(SourceOptions)))
    kept = {key: value for key, value in stored.options.items() if key in wanted}
    source = _source(stored, kept)
    if not trust_sql:
        kept |= _vetted(engine, kept)
    options = Options.from_keywords(kept | {"minsup": 1})
    mining = options.mining
    job, keep = Job(engine, mining), tuple(filter(None, (mining.by, mining.label, mining.across)))
    opened = open_source(engine, source, options.source, keep)
    if not mining.taxonomy:
        lines = normalize(job, opened)
        return lines, lines
    baskets = prepare(job, opened, open_taxonomy(engine, mining.taxonomy))
    return baskets.lines, baskets.extended_lines


def _source(stored: Stored, options: dict[str, Any]) -> str | Path | None:
    details = stored.details
    if details["file"]:
        return _still_there(Path(details["file"]))
    if not details["in_database"]:
        raise SourceError("The run read its data from Python, and kept none of it.")
    if options.get("query"):
        return None
    [(table,)] = stored.engine.fetch(sql("SELECT source FROM {run}", run=stored.table("run")))
    if stored.engine.find_table(table) is None:
        raise SourceError(f"The table {table} is not in this database.")
    return str(table)


def _still_there(file: Path) -> Path:
    """Reading a pipe or a terminal again would wait for ever."""
    if file.name == STANDARD_INPUT.name or file.is_fifo() or file.is_char_device():
        raise SourceError("The run read its data from a stream, and kept none of it.")
    return file


def _vetted(engine: Engine, options: dict[str, Any]) -> dict[str, str]:
    """Results may come from anyone, so their SQL runs unasked only if it just tests a row."""
    for key in ("query", "filter"):
        if text := options.get(key):
            if key == "filter" and (plain := _plain_condition(text, engine.dialect)):
                return {key: plain}
            raise SourceError(f"They need the run's --{key}, {text!r}. --trust-sql lets it run.")
    return {}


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


def _select(stored: Stored, rule_id: int, sold: Lines, extended: Lines, count: int) -> Sql:
    tids = sold.tids
    segment = sql(
        "(SELECT segment FROM {s} AS segments JOIN rule USING (segment_id))",
        s=stored.table("segments"),
    )
    return render(
        "analysis/explain/examples",
        **stored.layout.tables,
        rule_id=rule_id,
        extended=extended.rows,
        sold=sold.rows,
        tids=commas(tids),
        chosen_tids=commas(sql("chosen.{tid}", tid=tid) for tid in tids),
        has_tid=sold.has_tid,
        in_segment=when(sold.segmented, "AND line.segment IS NOT DISTINCT FROM {s}", s=segment),
        same_basket=joined(" AND ", (sql("line.{tid} = chosen.{tid}", tid=tid) for tid in tids)),
        line_item=as_text(sql("line.item")),
        known_item=as_text(sql("known.item")),
        own_label=sql("nullif(trim(line.label), '')" if stored.layout.labelled else "NULL"),
        count=count,
        most_items=_MOST_ITEMS,
    )

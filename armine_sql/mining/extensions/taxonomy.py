"""Generalized rules (Srikant and Agrawal, 1995): add each item's ancestors to its baskets."""

from dataclasses import replace
from itertools import count

from armine_sql.engines.base import Builder, Table
from armine_sql.engines.types import is_text
from armine_sql.errors import SourceError
from armine_sql.mining.patterns import matches
from armine_sql.mining.prepare.lines import Lines
from armine_sql.options.patterns import Patterns
from armine_sql.sources.source import Source
from armine_sql.templates import Sql, as_text, name, render, sql

# A script cannot loop, so it follows a taxonomy for 2 to the power of this many levels.
_DOUBLINGS = 4
# By the column of the query for faults that finds each.
_FAULTS = {
    "looped": "The taxonomy {source} has a cycle: {item} is its own ancestor. Remove a link.",
    "unmatched": "No child in the taxonomy {source} is an item of the baskets. "
    "Its columns are (child, parent), and children are values of the item column.",
    "reused": "In the taxonomy {source}, {number} is a parent and also an item that is sold. "
    "If each level has its own numbers, give the levels as columns, with --items and "
    "--levels. If all share one numbering, give --shared-ids.",
}


def lineage_of(
    engine: Builder, lines: Lines, taxonomy: Source, shared_ids: bool = True
) -> tuple[Lines, Table]:
    """The lines, with items of a type that ancestors fit in, and every (item, ancestor)."""
    columns = taxonomy.tid[0], taxonomy.item
    types = {lines.item_type, *(taxonomy.columns[column].upper() for column in columns)}
    child, parent = map(name, columns)
    if len(types) > 1 or is_text(lines.item_type) or lines.item_type == "UNKNOWN":
        child, parent = (_text(engine, name(one), taxonomy.columns[one]) for one in columns)
        item = _text(engine, sql("item"), lines.item_type)
        rows = _render("with_text_items", lines=lines, item=item)
        lines = replace(lines, rows=rows, item_type="VARCHAR")
    edges = _render("parents", child=child, parent=parent, rows=taxonomy.rows)
    lineage = _closure(engine, engine.build("lineage", edges))
    _check(engine, taxonomy.name, _render("faults", lines=lines, lineage=lineage), shared_ids)
    return lines, lineage


def extend(engine: Builder, lines: Lines, lineage: Table, options: Patterns) -> Lines:
    select = _render(
        "extended_lines",
        lines=lines,
        lineage=lineage,
        carried=[lines.key, *(extra for extra in lines.extras if extra != sql("label"))],
        excluded=matches(options.exclude) if options.exclude else None,
    )
    return replace(lines, rows=engine.build("extended_lines", select))


def _text(engine: Builder, value: Sql, type_name: str) -> Sql:
    return as_text(engine.dialect.text_of(value, type_name))


def _closure(engine: Builder, known: Table) -> Table:
    """Join the known ancestry to itself, which doubles its depth, until nothing is new."""
    for doublings in count():
        further = engine.build("further", _render("further", known=known))
        if further.rows is None and doublings == _DOUBLINGS:
            deep = f"A script follows {2**_DOUBLINGS} levels of a taxonomy, and this has more. "
            error = SourceError(deep + "Use `armine-sql run`.")
            engine.refuse_if(sql("EXISTS (SELECT 1 FROM {t})", t=further), error)
            break
        if further.rows == 0:
            break
        known = engine.append(known, sql("SELECT * FROM {further}", further=further))
    return known


def _check(engine: Builder, source: str, faults: Sql, shared_ids: bool) -> None:
    """A script cannot name the item that is at fault."""
    found = engine.peek(faults)
    for place, (fault, message) in enumerate(_FAULTS.items()):
        if fault == "reused" and shared_ids:
            continue
        if found is None:
            error = SourceError(message.format(source=source, item="an item", number="a number"))
            engine.refuse_if(_render("has_fault", faults=faults, fault=name(fault)), error)
        elif (item := found[0][place]) is not None:
            raise SourceError(message.format(source=source, item=repr(item), number=item))


def _render(step: str, **holes: object) -> Sql:
    return render(f"mining/extensions/taxonomy#{step}", **holes)

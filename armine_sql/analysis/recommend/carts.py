"""Carts as lines of (tid, segment_id, item), from a list of items or from a table."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from armine_sql.analysis.answers import as_typed, find_segment, segment_ids
from armine_sql.errors import OptionError, SourceError
from armine_sql.mining.job import Job
from armine_sql.mining.lines import as_text, normalize
from armine_sql.mining.patterns import suggestion
from armine_sql.options.mining import MiningOptions
from armine_sql.options.reading import SourceOptions
from armine_sql.plurals import counted
from armine_sql.sources.opening import open_source
from armine_sql.sources.source import Source, listed
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, commas, literal, render, sql, subquery

Note = Callable[[str], None]
_NUMBERS = ("INT", "DECIMAL", "NUMERIC", "DOUBLE", "FLOAT", "REAL")


@dataclass(frozen=True)
class Carts:
    """`lines` has a column tid1, tid2, ... for each of `tid`, then segment_id and item."""

    lines: Sql
    tid: tuple[str, ...]
    numeric: bool = False  # items match as numbers, where 7.0 is 7, and not as text

    def key(self, item: Sql) -> Sql:
        return item if self.numeric else as_text(item)


def one_cart(stored: Stored, cart: object, segment: object, note: Note) -> Carts:
    """Each entry is an item, or else a label."""
    several = isinstance(cart, Iterable) and not isinstance(cart, str | bytes)
    entries: Iterable[object] = cart if several else [cart]  # type: ignore[assignment]
    texts = list(dict.fromkeys(as_typed(entry) for entry in entries if entry is not None))
    if not texts:
        raise OptionError("The cart is empty. Give its items, as in --cart Milk --cart Bread.")
    segment_id = _only_segment(stored, segment)
    rows = commas(sql("({item})", item=literal(item)) for item in _items_meant(stored, texts, note))
    select = sql(
        "SELECT {segment_id} AS segment_id, item FROM (VALUES {rows}) AS cart (item)",
        segment_id=segment_id,
        rows=rows,
    )
    return Carts(subquery(select), ())


def many_carts(
    stored: Stored, carts: object, options: SourceOptions, segment: object, note: Note
) -> Carts:
    """Call this inside the engine's workspace."""
    by = stored.layout.by if segment is None else None
    source = _open(stored, carts, options, (by,) if by else ())
    lines = normalize(Job(stored.engine, MiningOptions(minsup=1, by=by)), source)
    if by:
        _note_strange_segments(stored, lines.rows, note)
    select = render(
        "analysis/recommend/lines",
        lines=lines.rows,
        tids=commas(lines.tids),
        has_tid=lines.has_tid,
        segments=stored.table("segments"),
        in_segment=(
            _same_segment() if by else sql("segment_id = {n}", n=_only_segment(stored, segment))
        ),
    )
    [known] = stored.engine.columns(sql("SELECT item FROM {t}", t=stored.table("items"))).values()
    return Carts(subquery(select), source.tid, _is_number(known) and _is_number(lines.item_type))


def note_unknown(stored: Stored, carts: Carts, meanings: Sql, note: Note) -> None:
    """Only frequent items are stored, so a rare item cannot be told from a misspelt one."""
    select = render(
        "analysis/recommend/unknown",
        lines=carts.lines,
        meanings=meanings,
        item=carts.key(sql("line.item")),
    )
    items = stored.engine.fetch(select)
    unknown = [str(item) for item, is_known, _, _ in items if not is_known]
    if not unknown:
        return
    _, _, total, known = items[0]
    if carts.tid and not known:
        note(f"No item of the carts, such as {unknown[0]!r}, is frequent in the run. Check --item.")
    elif carts.tid:
        share = f"{total - known:,} of the carts' {counted(total, 'item')}"
        note(f"Not frequent in the run, and so in no rule: {share}, such as {unknown[0]!r}.")
    else:
        for item in unknown:
            note(_about_unknown(stored, item))


def _about_unknown(stored: Stored, item: str) -> str:
    hint = suggestion(stored.engine, item, stored.table("items"))
    near_names = f" {hint}" if hint.endswith("?") else ""  # any other hint is about patterns
    return f"{item!r} is no frequent item of the run, so no rule uses it.{near_names}"


def _only_segment(stored: Stored, segment: object) -> int:
    if segment is not None:
        return find_segment(stored, segment)
    if by := stored.layout.by:
        choices = listed(segment_ids(stored))
        raise OptionError(f"Each {by} has rules of its own. Choose one with --segment: {choices}.")
    return 0


def _items_meant(stored: Stored, texts: list[str], note: Note) -> list[str]:
    select = sql(
        "SELECT DISTINCT {item}, label FROM {items} AS known "
        "WHERE lower(trim({item})) IN ({texts}) OR lower(trim(label)) IN ({texts})",
        item=as_text(sql("item")),
        items=stored.table("items"),
        texts=commas(sql("lower(trim({text}))", text=literal(text)) for text in texts),
    )
    known = stored.engine.fetch(select)
    return [_item_meant(text, known, note) for text in texts]


def _item_meant(text: str, known: list[tuple[str, ...]], note: Note) -> str:
    """An item before a label, and either before one that differs in case or outer spaces."""
    if any(item == text for item, _ in known):
        return text
    named = sorted(item for item, label in known if label == text)
    near = {item for item, label in known if _loose(text) in (_loose(item), _loose(label))}
    if not named and len(near) == 1:
        named = list(near)
        note(f"Took {text!r} to be {named[0]!r}.")
    if len(named) > 1:
        raise OptionError(f"Several items are called {text!r}. Give one of {listed(named)}.")
    return named[0] if named else text


def _loose(text: str) -> str:
    return text.strip().lower()


def _open(stored: Stored, carts: object, options: SourceOptions, keep: tuple[str, ...]) -> Source:
    """By default, carts have the columns that were mined."""
    engine, details = stored.engine, stored.details
    if isinstance(carts, str) and engine.find_table(carts) is None and Path(carts).is_file():
        carts = Path(carts)
    if isinstance(carts, os.PathLike) and not Path(carts).exists():
        raise SourceError(f"There is no file {carts}. Check the path.")
    if not options.tid and not options.item and options.format in (None, "long"):
        mined = {"tid": tuple(details["tid"]), "item": details["item"]}
        try:
            return open_source(engine, carts, SourceOptions(**vars(options) | mined), keep)
        except SourceError:
            pass  # the usual defaults have their turn, and give the error if there is one
    return open_source(engine, carts, options, keep)


def _same_segment() -> Sql:
    return sql(
        "{ours} IS NOT DISTINCT FROM {theirs}",
        ours=as_text(sql("segments.segment")),
        theirs=as_text(sql("line.segment")),
    )


def _note_strange_segments(stored: Stored, lines: Sql, note: Note) -> None:
    select = sql("SELECT DISTINCT CAST(segment AS VARCHAR) FROM {lines} AS line", lines=lines)
    met = {as_typed(text) for (text,) in stored.engine.fetch(select)}
    if strange := sorted(met - segment_ids(stored).keys()):
        note(f"The run has no {stored.layout.by} {listed(strange)}, so those carts get nothing.")


def _is_number(column_type: str) -> bool:
    kind = column_type.upper()
    return any(word in kind for word in _NUMBERS) and not kind.startswith(("INTERVAL", "ENUM"))

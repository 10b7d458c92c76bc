"""Carts as lines of (tid, segment_id, item), from a list of items or from a table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from armine_sql.analysis.answers import as_stored, as_typed, find_segment, item_type, segment_ids
from armine_sql.engines.types import is_numeric, is_text
from armine_sql.errors import OptionError, SourceError
from armine_sql.mining.extensions.taxonomy import lineage_of
from armine_sql.mining.patterns import matches, suggestion
from armine_sql.mining.prepare.lines import normalize
from armine_sql.options.declare import flag, known
from armine_sql.options.mining import MiningOptions, Options
from armine_sql.options.reading import SourceOptions
from armine_sql.plurals import counted
from armine_sql.sources.checks import check_filter
from armine_sql.sources.inputs import open_hierarchy
from armine_sql.sources.opening import open_source, table_or_file
from armine_sql.sources.source import Source, listed
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, as_text, render, sql

Note = Callable[[str], None]
_HIERARCHY = ("taxonomy", "items", "item_key", "levels")


@dataclass(frozen=True)
class Carts:
    """`lines` has a column tid1, tid2, ... for each of `tid`, then segment_id and item."""

    lines: Sql
    tid: tuple[str, ...]
    numeric: bool = False  # items match as numbers, where 7.0 is 7, and not as text

    def key(self, item: Sql) -> Sql:
        return item if self.numeric else as_text(item)


def read_carts(
    stored: Stored,
    cart: object,
    carts: object,
    reading: dict[str, Any],
    segment: object,
    note: Note,
) -> Carts:
    """Call this inside the engine's workspace."""
    many = carts is not None or "query" in reading
    if (cart is not None) == many:
        raise OptionError("Give either one cart, with --cart ITEM, or many, with --carts TABLE.")
    if many:
        return many_carts(stored, carts, SourceOptions(**reading), segment, note, MiningOptions())
    for key in reading:
        raise OptionError(f"{flag(key)} is for reading --carts. Leave it out.")
    return _one_cart(stored, cart, segment, note)


def _one_cart(stored: Stored, cart: object, segment: object, note: Note) -> Carts:
    """Each entry is an item, or else a label."""
    several = isinstance(cart, Iterable) and not isinstance(cart, str | bytes)
    entries: Iterable[object] = cart if several else [cart]  # type: ignore[assignment]
    texts = list(
        dict.fromkeys(as_stored(stored, one, "item") for one in entries if one is not None)
    )
    if not texts:
        raise OptionError("The cart is empty. Give its items, as in --cart Milk --cart Bread.")
    segment_id = _only_segment(stored, segment)
    known = stored.engine.fetch(fill(stored, "carts#named", texts=texts))
    items = [_item_meant(text, known, note) for text in texts]
    return Carts(fill(stored, "carts#one", segment_id=segment_id, cart=items), ())


def many_carts(
    stored: Stored,
    carts: object,
    options: SourceOptions,
    segment: object,
    note: Note,
    cleaning: MiningOptions,
) -> Carts:
    """`cleaning` may have a filter, and a limit on a basket's size."""
    by = stored.layout.by if segment is None else None
    try:
        source = _open(stored, carts, options, (by,) if by else ())
        by = by and source.column(by)
    except SourceError as error:
        hint = " To use one segment's rules, give --segment." * (f"column {by!r}" in str(error))
        raise SourceError(f"{error}{hint}") from None
    check_filter(source, cleaning.filter)
    lines = normalize(stored.engine, source, replace(cleaning, by=by))
    for left_out in lines.notes:
        note(left_out)
    if by:
        met = stored.engine.fetch(fill(stored, "carts#segments", lines=lines))
        if strange := sorted({as_typed(text) for (text,) in met} - segment_ids(stored).keys()):
            note(f"The run has no {by} {listed(strange)}, so those carts get nothing.")
    segment_id = None if by else _only_segment(stored, segment)
    mined, item = item_type(stored), sql("line.item")
    if is_text(mined):  # as a taxonomy makes text of items, in which 7.0 is 7
        item = stored.engine.dialect.text_of(item, lines.item_type)
    select = fill(stored, "carts#many", lines=lines, segment_id=segment_id, item=item)
    return Carts(select, source.tid, is_numeric(mined) and is_numeric(lines.item_type))


def fill(stored: Stored, template: str, /, **holes: object) -> Sql:
    """A template of this folder, which sees the run's tables."""
    return render(f"analysis/recommend/{template}", **stored.layout.tables, text=as_text, **holes)


def meanings_of(stored: Stored, carts: Carts, lineage: Sql | None) -> Sql:
    """The run's items that each item of the carts stands for."""
    excluded = matches([*stored.options.get("exclude", ()), *stored.details.get("excluded", ())])
    return fill(stored, "carts#meanings", carts=carts, lineage=lineage, excluded=excluded)


def read_lineage(stored: Stored, **again: object) -> Sql | None:
    """Every (item, ancestor). The results keep only frequent items, but a rare one counts too.

    `again` may say where the run's taxonomy or items are now.
    """
    if not stored.layout.taxonomy:
        return None
    engine, options = stored.engine, stored.options
    given = known(SourceOptions, options) | {k: options[k] for k in _HIERARCHY if k in options}
    links = open_hierarchy(engine, Options.from_keywords(given | again), stored.details["item"])
    assert links
    children = normalize(engine, replace(links, item=links.tid[0]), MiningOptions())
    return lineage_of(engine, children, links)[1]


def note_unknown(stored: Stored, carts: Carts, meanings: Sql, note: Note) -> None:
    """Only frequent items are stored, so a rare item cannot be told from a misspelt one."""
    select = fill(stored, "carts#unknown", carts=carts, meanings=meanings)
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
    engine, carts = stored.engine, table_or_file(stored.engine, carts)
    if not options.tid and not options.item and options.format in (None, "long"):
        mined = replace(options, tid=tuple(stored.details["tid"]), item=stored.details["item"])
        with suppress(SourceError):  # the usual defaults have their turn, and give any error
            return open_source(engine, carts, mined, keep)
    return open_source(engine, carts, options, keep)

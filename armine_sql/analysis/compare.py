"""Set two runs or two segments side by side, and test each rule's change."""

from dataclasses import dataclass
from typing import Self

from armine_sql.analysis.answers import find_segment, segment_ids
from armine_sql.errors import OptionError
from armine_sql.mining.lines import as_text
from armine_sql.mining.patterns import matches
from armine_sql.options.declare import flag
from armine_sql.sources.source import listed, unused_name
from armine_sql.store.measures.significance import LEVEL, log_tail
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, commas, literal, name, render, sql, subquery, when

MEASURES = ("support", "confidence")
_TEMPLATES = ("antecedent", "consequent", "contains")
# Options that change which baskets there are, or what is in them.
_SHAPING = ("filter", "max_basket", "tid", "item", "taxonomy")
_FIGURES = ("support", "confidence", "lift", "support_count", "rule_id")
# The columns of the answer that --by does not refuse as its own name.
_RESERVED = (
    *("change", "missing", "significant", "support_at_most", "confidence_at_most"),
    *(f"{figure}_{side}" for figure in _FIGURES for side in "ab"),
)
_COUNTS = ("rule_id", "count", "antecedent_count", "consequent_count", "baskets")
_PAIRED = (
    *("antecedent", "consequent", "antecedent_text", "consequent_text", "rule_key"),
    *("pair", "segment", "itemset_key", "min_count", "missing"),
    *(f"{column}_{side}" for column in _COUNTS for side in "ab"),
)


@dataclass(frozen=True)
class Side:
    """A run, with the ids of the segments to compare. The n-th meets the other side's n-th."""

    name: str
    stored: Stored
    segments: tuple[int, ...]


@dataclass(frozen=True)
class Sides:
    a: Side
    b: Side
    by: str | None = None  # set where two runs are compared segment by segment
    notes: tuple[str, ...] = ()

    @classmethod
    def of_segments(cls, stored: Stored, a: str, b: str) -> Self:
        first, second = (Side(text, stored, (find_segment(stored, text),)) for text in (a, b))
        return cls(first, second)

    @classmethod
    def of_runs(cls, a_name: str, a: Stored, b_name: str, b: Stored) -> Self:
        if bool(a.layout.by) != bool(b.layout.by):
            raise OptionError(
                f"Only {a_name if a.layout.by else b_name} has segments. "
                "Mine both with the same --by, or neither."
            )
        in_a, in_b = segment_ids(a), segment_ids(b)
        shared = [text for text in in_a if text in in_b]
        if not shared:
            raise OptionError(f"{a_name} and {b_name} share no segment. Mine with the same --by.")
        return cls(
            Side(a_name, a, tuple(in_a[text] for text in shared)),
            Side(b_name, b, tuple(in_b[text] for text in shared)),
            a.layout.by and unused_name(a.layout.by, _RESERVED),
            _notes(a, b, sorted(in_a.keys() ^ in_b.keys())),
        )


def compare(sides: Sides, measure: str) -> Sql:
    """Every rule of either side, the surest change first."""
    if measure not in MEASURES:
        raise OptionError(f"--measure {measure} cannot be tested. Choose support or confidence.")
    a, b, by_support = sides.a, sides.b, measure == "support"
    return render(
        "analysis/compare/changes",
        of_a=_looked_up(a, b, sql("a"), sql("b")),
        of_b=_looked_up(b, a, sql("b"), sql("a")),
        columns=commas(map(Sql, _PAIRED)),
        trials=sql("baskets" if by_support else "antecedent_count"),
        # The rules of one itemset share their support, and so their test.
        is_new_test=sql("place = 1" if by_support else "TRUE"),
        measure=Sql(measure),
        log_tail=log_tail(),
        level=LEVEL,
        segment=when(sides.by, ", segment AS {by}", by=name(sides.by or "")),
    )


def baskets(side: Side) -> int:
    select = sql("SELECT sum(baskets) FROM {segments} AS segment", segments=_segments(side))
    return int(side.stored.engine.fetch(select)[0][0])


def _looked_up(own: Side, other: Side, own_letter: Sql, other_letter: Sql) -> Sql:
    """The rules of one side, with what the other side knows of each."""
    options, tables = other.stored.options, other.stored.layout.tables
    minconf = sql("(SELECT minconf FROM {run})", run=tables["run"])
    return render(
        "analysis/compare/looked_up",
        own=own_letter,
        other=other_letter,
        **own.stored.layout.tables,
        view=own.stored.view("rules"),
        own_segments=_segments(own),
        other_segments=_segments(other),
        other_itemsets=tables["itemsets"],
        other_rules=tables["rules"],
        lacking=subquery(_lacking(own, other)),
        max_len=literal(options.get("max_len")),
        max_consequent=literal(options.get("max_consequent")),
        without_rules=literal(not options.get("rules", True)),
        minconf=minconf,
        last_cause=literal(_last_cause(other.stored)),
    )


def _segments(side: Side) -> Sql:
    pairs = commas(sql("({p}, {id})", p=p, id=id) for p, id in enumerate(side.segments))
    return sql(
        "(SELECT pair, segments.* FROM {segments} AS segments "
        "JOIN (VALUES {pairs}) AS paired (pair, id) ON paired.id = segments.segment_id)",
        segments=side.stored.table("segments"),
        pairs=pairs,
    )


def _lacking(own: Side, other: Side) -> Sql:
    layout = other.stored.layout
    return render(
        "analysis/compare/lacking",
        **own.stored.layout.tables,
        own_segments=_segments(own),
        other_segments=_segments(other),
        other_items=layout.stored("items"),
        own_item=as_text(sql("known.item")),
        other_item=as_text(sql("theirs.item")),
        excluded=matches(other.stored.options.get("exclude", ())),
        without_taxonomy=literal(not layout.taxonomy),
        otherwise=literal("templates" if layout.narrowed else "minsup"),
    )


def _last_cause(stored: Stored) -> str:
    """What is left to have dropped a rule that was frequent, confident and short enough."""
    options = stored.options
    causes = ["templates"] * any(options.get(key) for key in _TEMPLATES)
    return " or ".join(causes + [key for key in ("across", "top") if options.get(key)])


def _notes(a: Stored, b: Stored, lone_segments: list[str]) -> tuple[str, ...]:
    notes = []
    if lone_segments:
        notes.append(f"Left out the segments that only one run has: {listed(lone_segments)}.")
    first, second = a.options, b.options
    if differing := [flag(key) for key in _SHAPING if first.get(key) != second.get(key)]:
        notes.append(f"The runs differ in {listed(differing)}.")
    return tuple(notes)

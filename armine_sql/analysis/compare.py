"""Set two runs or two segments side by side, and test each rule's change."""

from dataclasses import dataclass, replace
from typing import Self

from armine_sql.analysis.answers import INDEPENDENT, find_segment, item_type, segment_ids
from armine_sql.engines.types import is_integer
from armine_sql.errors import OptionError
from armine_sql.mining.patterns import matches
from armine_sql.options.declare import flag
from armine_sql.sources.source import listed, unused_name
from armine_sql.store.measures.lattice import stored_links
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, render

MEASURES = ("support", "confidence")
_PATTERNS = ("antecedent", "consequent", "contains")
# Options that change which baskets there are, or what is in them.
_SHAPING = ("filter", "max_basket", "tid", "item", "taxonomy", "levels")
_FIGURES = ("support", "confidence", "lift", "support_count", "rule_id")
# The columns of the answer that --by does not refuse as its own name.
_RESERVED = (
    *("change", "missing", "significant", "support_at_most", "confidence_at_most"),
    *("support_a_at_least", "confidence_a_at_least"),
    *(f"{figure}_{side}" for figure in _FIGURES for side in "ab"),
)


@dataclass(frozen=True)
class Side:
    """A run, with the ids of the segments to compare. The n-th meets the other side's n-th."""

    name: str
    stored: Stored
    segments: tuple[int, ...]

    @property
    def baskets(self) -> int:
        select = render("analysis/compare#baskets", side=self)
        return int(self.stored.engine.fetch(select)[0][0])


@dataclass(frozen=True)
class Sides:
    a: Side
    b: Side
    by: str | None = None  # set where two runs are compared segment by segment
    notes: tuple[str, ...] = ()
    against_rest: bool = False  # each segment of b meets all others, and a is only their name

    @classmethod
    def of_rest(cls, stored: Stored, segment: str | None) -> Self:
        """One segment, or else each, against all the others."""
        layout, ids = stored.layout, segment_ids(stored)
        if not layout.by or len(ids) < 2:
            raise OptionError("--rest needs a run with two segments or more. Mine with --by.")
        if layout.condensed:
            raise OptionError(
                "--rest adds up counts that a --condensed run may lack. Compare two segments, "
                "or mine without --condensed."
            )
        rest = Side("the rest", stored, tuple(ids.values()))
        if segment is not None:
            one = Side(segment, stored, (find_segment(stored, segment),))
            others = tuple(other for other in rest.segments if other not in one.segments)
            return cls(replace(rest, segments=others), one, against_rest=True)
        by = unused_name(layout.by, _RESERVED)
        return cls(rest, replace(rest, name=f"each {layout.by}"), by, against_rest=True)

    @property
    def assumption(self) -> str:
        known = [side.name for side in (self.a, self.b) if side.stored.layout.customer]
        if len(known) == 1:
            return f"Only {known[0]} has a customer, so its repeat customers stand for both."
        return "The test allows for repeat customers." if known else INDEPENDENT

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
    types = {item_type(sides.a.stored), item_type(sides.b.stored)}
    # An engine would make doubles of two kinds of number. Only signed integers widen exactly.
    widen = all(is_integer(kind) and not kind.startswith("U") for kind in types)
    return render(
        "analysis/compare#changes",
        a=_holes(sides.a),
        b=_holes(sides.b),
        by=sides.by,
        against_rest=sides.against_rest,
        measure=measure,
        items_as_text=len(types) > 1 and not widen,
    )


def _holes(side: Side) -> dict[str, object]:
    options = side.stored.options
    # What is left to have dropped a rule that was frequent, confident and short enough.
    causes = ["templates"] * any(options.get(key) for key in _PATTERNS)
    causes += [key for key in ("across", "top", "condensed") if options.get(key)]
    return vars(side) | {
        "layout": side.stored.layout,
        "options": options,
        "links": stored_links(side.stored.layout),
        "excluded": matches(options.get("exclude", ())),
        "last_cause": " or ".join(causes),
    }


def _notes(a: Stored, b: Stored, lone_segments: list[str]) -> tuple[str, ...]:
    notes = []
    if lone_segments:
        notes.append(f"Left out the segments that only one run has: {listed(lone_segments)}.")
    first, second = a.options, b.options
    if differing := [flag(key) for key in _SHAPING if first.get(key) != second.get(key)]:
        notes.append(f"The runs differ in {listed(differing)}.")
    return tuple(notes)

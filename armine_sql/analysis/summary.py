"""What a run found, in brief: its totals, its best rules, and what to change if there are none."""

import math
from dataclasses import dataclass, replace
from typing import Any

from armine_sql.analysis.answers import INDEPENDENT, Answer
from armine_sql.analysis.cautions import cautions
from armine_sql.analysis.listing import list_itemsets, list_rules, uncounted
from armine_sql.credentials import masked
from armine_sql.options.declare import flag
from armine_sql.options.mining import MiningOptions
from armine_sql.options.questions import ItemsetListing, RuleListing, checked_count
from armine_sql.plurals import counted
from armine_sql.store.best import best_rules
from armine_sql.store.measures.lattice import stored_links
from armine_sql.store.stored import Stored
from armine_sql.store.views import CUT_SHORT
from armine_sql.templates import Sql, render

_THRESHOLDS = {"minsup", "top", "min_count", "by"}
_NARROWING = ("antecedent", "consequent", "contains", "across")
_REPEATS = "Significance allows for repeat customers, by {}."
_TRUNCATED = (
    "--max-len {} may have cut the search short, so closed and maximal are judged among the "
    "itemsets that were mined."
)


@dataclass(frozen=True)
class Totals:
    source: str
    baskets: int
    least_min_count: int
    greatest_min_count: int
    minconf: float
    max_len: int | None
    truncated: bool
    seconds: float | None
    segments: int
    itemsets: int
    longest: int
    rules: int


@dataclass(frozen=True)
class Summary:
    """`best` holds rules, one per itemset, or itemsets where the run has no rules."""

    totals: Totals
    notes: tuple[str, ...]
    headline: str
    warnings: tuple[str, ...]
    best: Answer
    ranked_by: str
    significant: bool
    assumption: str  # what the test of significance makes of repeat customers
    top: int | None = None

    @property
    def basis(self) -> str:
        """How `best` was chosen."""
        if not self.totals.rules:
            return "The commonest itemsets:"
        if self.top and self.ranked_by != "leverage":
            kind = "significant ones" if self.significant else "best (none is significant)"
            return f"Of the top {self.top:,} by leverage, the {kind}, by {self.ranked_by}:"
        if self.top and not self.significant:
            return "None of these rules is significant. The best by leverage, one per itemset:"
        if self.significant:
            return f"The best significant rules, by {self.ranked_by}, one per itemset:"
        return f"No rule is significant. The best by {self.ranked_by}, one per itemset:"

    def __str__(self) -> str:
        return "\n".join([*self.notes, self.headline, *self.warnings])


def summarize(stored: Stored, count: int = 10, *, names_items: bool = True) -> Summary:
    """Without `names_items`, it leaves out the warnings that may name one."""
    layout, options, details = stored.layout, stored.options, stored.details
    # A condensed run is known by its closed itemsets, if it has them all.
    kind = "closed" if layout.condensed and not uncounted(stored, "closed") else "frequent"
    select = layout.render("analysis/summary#totals", lists_closed=kind == "closed")
    totals = Totals(*stored.engine.fetch(select)[0])
    warnings = [*details.get("warnings", ()), *(cautions(stored) if names_items else ())]
    if totals.truncated:
        warnings.append(CUT_SHORT if layout.condensed else _TRUNCATED.format(totals.max_len))
    if not totals.rules and options.get("rules", True):
        warnings.append(f"No rules: {_why_no_rules(stored, totals)}")
    select, ranked_by, significant = _best(stored, totals, kind, checked_count("count", count))
    return Summary(
        totals,
        tuple(map(masked, details["notes"])),
        _headline(totals, options, kind),
        tuple(warnings),
        Answer.of(stored, select),
        ranked_by,
        significant,
        _REPEATS.format(layout.customer) if layout.customer else INDEPENDENT,
        options.get("top"),
    )


def _headline(totals: Totals, options: dict[str, Any], kind: str) -> str:
    found = counted(totals.itemsets, "closed itemset" if kind == "closed" else "itemset")
    if options.get("rules", True):
        found += f" and {counted(totals.rules, 'rule')}"
    where = counted(totals.baskets, "basket")
    if "by" in options:
        where += f" of {counted(totals.segments, 'segment')}"
    floor = counted(totals.greatest_min_count, "basket")
    if totals.least_min_count != totals.greatest_min_count:
        floor = f"{totals.least_min_count:,} to {floor}"
    minconf = f", minconf {totals.minconf * 100:g}%" if totals.minconf else ""
    return f"Found {found} in {where} (minsup {floor}{minconf})."


def _why_no_rules(stored: Stored, totals: Totals) -> str:
    options = stored.options
    narrowing = " or ".join(flag(key) for key in _NARROWING if options.get(key))
    if totals.max_len == 1:
        return "a rule needs two items. Raise --max-len."
    if options.get("significant") and totals.longest >= 2:
        return "none is significant. Leave out --significant to see the best of the others."
    support = _support_flag(totals, options)
    if totals.longest < 2 and narrowing and stored.layout.narrowed:
        return f"none meets {narrowing} in that many baskets. Loosen that, or lower {support}."
    if totals.longest < 2:
        return _why_no_pairs(totals, support)
    select = render("analysis/summary#best_confidence", links=stored_links(stored.layout))
    [(highest,)] = stored.engine.fetch(select)
    if highest is None:  # a condensed run, whose only longer closed itemset is in every basket
        return f"only items that are in every basket are together so often. Lower {support}."
    if highest < totals.minconf or not narrowing:
        reachable = math.floor(highest * 1000) / 10
        return f"the highest confidence is {reachable:g}%. Lower --minconf to that or less."
    thresholds = support + " or --minconf" * bool(totals.minconf)
    return f"none meets {narrowing}. Loosen that, or lower {thresholds}."


def _why_no_pairs(totals: Totals, support: str) -> str:
    if totals.greatest_min_count <= 1:
        return "no basket holds two items. Check --tid and --item."
    cause = "no two items are together" if totals.itemsets else "no item is"
    return f"{cause} in that many baskets. Lower {support}."


def _support_flag(totals: Totals, options: dict[str, Any]) -> str:
    """The option that set the threshold: lowering a share does nothing once a floor holds it."""
    mining = MiningOptions(**{key: options[key] for key in options.keys() & _THRESHOLDS})
    if mining.top is None and isinstance(mining.support, int):
        return "--minsup"
    at_floor = mining.floor > 1 and totals.least_min_count <= mining.floor
    return "--min-count" if at_floor or mining.top else "--minsup"


def _best(stored: Stored, totals: Totals, kind: str, count: int) -> tuple[Sql, str, bool]:
    """The SELECT, the column that ranks it, and whether its rules are significant."""
    if not totals.rules:
        if stored.layout.condensed and kind == "frequent":
            return stored.layout.render("analysis/summary#counted", most=count), "support", False
        return list_itemsets(stored, ItemsetListing(limit=count), kind), "support", False
    if not stored.layout.valued:
        best = best_rules(stored, count)
        return best.select, "leverage", best.significant
    choice = RuleListing(sort="item_value", limit=count, one_per_itemset=True)
    found = stored.engine.fetch(list_rules(stored, replace(choice, significant=True)))
    if found:  # named by their ids, so that reading them does not test every rule again
        choice = replace(choice, where=f"rule_id IN ({', '.join(str(row[0]) for row in found)})")
    return list_rules(stored, choice), "item_value", bool(found)

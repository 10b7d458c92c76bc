"""The next items for carts: the best rule for each item that a cart lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral

from armine_sql.analysis.listing import Choice, list_rules
from armine_sql.analysis.ordering import SortKey, order_by, sort_keys
from armine_sql.analysis.recommend.carts import Carts, Note, note_unknown
from armine_sql.errors import OptionError, SourceError
from armine_sql.mining.job import Job
from armine_sql.mining.lines import as_text, normalize
from armine_sql.mining.patterns import matches
from armine_sql.mining.taxonomy import lineage_of
from armine_sql.options.mining import MiningOptions
from armine_sql.sources.source import unused_name
from armine_sql.sources.taxonomy import open_taxonomy
from armine_sql.store.measures.lattice import stored_links
from armine_sql.store.stored import Stored
from armine_sql.templates import (
    NOTHING,
    Sql,
    commas,
    each,
    joined,
    name,
    render,
    sql,
    subquery,
    when,
)

_SHOWN = ("confidence", "lift", "support_count", "rule_id", "antecedent_text", "consequent_text")
# Among equals, the rule with more baskets behind it wins, and then the shorter one.
_TIES = (
    SortKey("confidence", True),
    SortKey("support_count", True),
    SortKey("consequent_size", False),
    SortKey("antecedent_size", False),
    SortKey("rule_id", False),
)
_MOST_OFFERS = 10**9


@dataclass(frozen=True)
class Offers:
    """Which rules may make an offer, in which order, and how many offers a cart gets."""

    rules: Choice
    significant: bool
    categories: bool
    limit: int

    def __post_init__(self) -> None:
        if not isinstance(self.limit, Integral) or self.limit < 1:
            raise OptionError(f"--limit {self.limit} is no count. Give a whole number, 1 or more.")


def recommend(stored: Stored, carts: Carts, offers: Offers, note: Note) -> Sql:
    """Call this inside the engine's workspace. A taxonomy needs a work table."""
    if not stored.options.get("rules", True):
        raise OptionError("This run has only itemsets. Mine again without --no-rules.")
    lineage = _lineage(stored, note)
    meanings = _meanings(stored, carts, lineage)
    note_unknown(stored, carts, meanings, note)
    rules = list_rules(stored, offers.rules, significant=offers.significant)
    keys = sort_keys(offers.rules.sort, list(stored.engine.columns(rules)))
    shown = [*dict.fromkeys([*_SHOWN, *(key.column for key in keys)])]
    tids = each("tid{n}", range(1, len(carts.tid) + 1))
    return render(
        "analysis/recommend/offers",
        **stored.layout.tables,
        key=commas([sql("segment_id"), *tids]),
        lines=carts.lines,
        item=carts.key(sql("line.item")),
        links=stored_links(stored.layout),
        meanings=meanings,
        fired=_fired(stored),
        listed=subquery(rules),
        order=order_by([*keys, *_TIES]),
        on_sale=NOTHING if offers.categories else _not_a_category(stored, lineage),
        limit=min(int(offers.limit), _MOST_OFFERS),
        columns=_columns(stored, carts, shown),
    )


def _lineage(stored: Stored, note: Note) -> Sql | None:
    """Every (item, ancestor). The results keep only frequent items, but a rare one counts too."""
    if not stored.layout.taxonomy:
        return None
    job, taxonomy = Job(stored.engine, MiningOptions(minsup=1)), stored.options["taxonomy"]
    try:
        edges = open_taxonomy(stored.engine, taxonomy)
        return lineage_of(job, normalize(job, edges), edges)[1]
    except SourceError:
        note(f"The taxonomy {taxonomy} is not at hand, so only frequent items have ancestors.")
        return None


def _meanings(stored: Stored, carts: Carts, lineage: Sql | None) -> Sql:
    rare = NOTHING
    if lineage:
        rare = render(
            "analysis/recommend/rare_items",
            items=stored.table("items"),
            lineage=lineage,
            item=carts.key(sql("lineage.item")),
            ancestor=as_text(sql("lineage.ancestor")),
            known=as_text(sql("known.item")),
            excluded=matches(stored.options.get("exclude", ())),
        )
    item = carts.key(sql("known.item"))
    select = render("analysis/recommend/meanings", **stored.layout.tables, item=item, rare=rare)
    return subquery(select)


def _fired(stored: Stored) -> Sql:
    longest = sql("SELECT max(antecedent_size) FROM {rules}", rules=stored.table("rules"))
    further = range(2, (stored.engine.fetch(longest)[0][0] or 1) + 1)
    pick = ", coalesce(max(CASE WHEN place = {n} THEN item_id END), min(item_id)) AS item{n}"
    held = "AND rarest.cart * 2147483648 + side.item{n} IN (SELECT slot FROM held)"
    return render(
        "analysis/recommend/fired",
        **stored.layout.tables,
        further_items=joined("\n        ", each(pick, further)),
        further_held=joined("\n    ", each(held, further)),
    )


def _not_a_category(stored: Stored, lineage: Sql | None) -> Sql:
    of_rare_items = when(
        lineage,
        " AND member.item_id NOT IN (SELECT item_id FROM {items} AS known "
        "WHERE {item} IN (SELECT {ancestor} FROM {lineage} AS lineage))",
        items=stored.table("items"),
        item=as_text(sql("item")),
        ancestor=as_text(sql("ancestor")),
        lineage=lineage or NOTHING,
    )
    return when(
        stored.layout.taxonomy,
        "AND member.item_id NOT IN (SELECT ancestor_id FROM {ancestors}){of_rare_items}",
        ancestors=stored.table("ancestors"),
        of_rare_items=of_rare_items,
    )


def _columns(stored: Stored, carts: Carts, shown: Sequence[str]) -> Sql:
    """The cart's key comes first and its segment last. Both give way if their names are taken."""
    by = stored.layout.by
    ours = {"rank": sql("chosen.place"), "item": sql("known.item"), "label": sql("known.label")}
    ours |= {column: name("rule", column) for column in shown if column != by}
    if by:
        ours[unused_name(by, ours)] = name("rule", by)
    tids = {
        unused_name(column, ours): sql("cart.tid{n}", n=n)
        for n, column in enumerate(carts.tid, 1)
        if column != by
    }
    return commas(sql("{v} AS {k}", v=value, k=name(key)) for key, value in (tids | ours).items())

"""The next items for carts: the best rule for each item that a cart lacks."""

from armine_sql.analysis.listing import list_rules, require_rules
from armine_sql.analysis.ordering import ASC, DESC, order_by, sort_keys
from armine_sql.analysis.recommend.carts import (
    Carts,
    Note,
    fill,
    meanings_of,
    note_unknown,
    read_lineage,
)
from armine_sql.errors import SourceError
from armine_sql.options.declare import known
from armine_sql.options.questions import Offering, RuleListing
from armine_sql.sources.source import unused_name
from armine_sql.store.measures.lattice import stored_links
from armine_sql.store.stored import Stored
from armine_sql.templates import Sql, name, sql

_SHOWN = ("confidence", "lift", "support_count", "rule_id", "antecedent_text", "consequent_text")
# Among equals, the rule with more baskets behind it wins, and then the shorter one.
_TIES = {"confidence": DESC, "support_count": DESC, "consequent_size": ASC, "antecedent_size": ASC}
_MOST_OFFERS = 10**9


def recommend(stored: Stored, carts: Carts, offers: Offering, note: Note) -> Sql:
    """Call this inside the engine's workspace. It may need work tables."""
    require_rules(stored)
    lineage = _lineage(stored, note)
    meanings = meanings_of(stored, carts, lineage)
    note_unknown(stored, carts, meanings, note)
    rules = list_rules(stored, RuleListing(**known(RuleListing, vars(offers) | {"limit": None})))
    keys = sort_keys(offers.sort, list(stored.engine.columns(rules)))
    longest = sql("SELECT max(antecedent_size) FROM {rules}", rules=stored.table("rules"))
    return fill(
        stored,
        "offers",
        carts=carts,
        links=stored_links(stored.layout),
        meanings=meanings,
        longest=stored.engine.fetch(longest)[0][0] or 1,
        listed=stored.engine.for_reuse("listed", rules),
        order=order_by(keys, _TIES | {"rule_id": ASC}),
        hides_categories=stored.layout.taxonomy and not offers.categories,
        lineage=lineage,
        limit=min(int(offers.limit), _MOST_OFFERS),
        columns=_columns(stored, carts, [*_SHOWN, *keys]),
    )


def _lineage(stored: Stored, note: Note) -> Sql | None:
    try:
        return read_lineage(stored)
    except SourceError as error:
        place = stored.options.get("taxonomy") or stored.options["items"]
        note(f"The taxonomy {place} is not at hand, so only frequent items have ancestors. {error}")
        return None


def _columns(stored: Stored, carts: Carts, shown: list[str]) -> dict[str, Sql]:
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
    return tids | ours

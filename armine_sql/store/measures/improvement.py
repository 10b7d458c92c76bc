"""How a rule stands to its simpler rules, from the counts of its itemset's subsets."""

from armine_sql.store.format import Layout
from armine_sql.store.measures.lattice import claims, comparisons, fill
from armine_sql.templates import Sql, sql


def with_improvement(layout: Layout) -> Sql:
    """The stored rules, with `improvement` and `beaten_by_subset`."""
    near = sql(
        "list_transform(drops, lambda place: {less}) || [CAST(consequent_id AS BIGINT) << 32]",
        less=_less_one_item(sql("start")),
    )
    # Each drop doubles the rules met so far. The first of them is the rule itself.
    subsets = sql(
        "list_reduce(drops, lambda met, place: "
        "met || list_transform(met, lambda known: {less}), [start])[2:]",
        less=_less_one_item(sql("known")),
    )
    return fill(
        layout,
        "improvement",
        over_near=fill(layout, "least_gain", simpler=near),
        over_subsets=fill(layout, "least_gain", simpler=subsets),
    )


def redundant(layout: Layout) -> Sql:
    """Whether a row of `with_improvement` is redundant."""
    if not layout.taxonomy:
        return sql("beaten_by_subset")
    rules = claims(layout, layout.stored("rules"), sql("antecedent_id"))
    tables = comparisons(layout, rules, sql("unnest(item_ids)"), "replacements")
    beaten = fill(layout, "beaten_by_ancestor", comparisons=tables)
    return sql("beaten_by_subset OR rule_id IN (\n{beaten}\n)", beaten=beaten)


def _less_one_item(rule: Sql) -> Sql:
    return sql(
        "(subsets[offsets[{rule} >> 32] + place[1]] << 32)"
        " + subsets[offsets[{rule} & 4294967295] + place[2]]",
        rule=rule,
    )

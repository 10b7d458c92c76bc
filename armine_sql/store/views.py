"""The SELECT behind each public view. They read only stored tables, never one another."""

from collections.abc import Sequence

from armine_sql.errors import OptionError
from armine_sql.store.format import Layout
from armine_sql.store.measures.catalogue import BASIC, MEASURES
from armine_sql.store.measures.expressions import expression
from armine_sql.store.measures.lattice import stored_links
from armine_sql.store.measures.selects import measures, rule_measures, significant_rules
from armine_sql.templates import NOTHING, Sql, commas, joined, literal, name, render, sql, when

RUN_COLUMNS = (
    *("source", "baskets", "min_count", "minconf", "max_len", "truncated"),
    *("format_version", "options", "version", "started", "seconds"),
)
PASS_COLUMNS = ("size", "joined", "candidates", "frequent", "counting", "seconds")
# Every other column of a view that gains the segment's.
_TAKEN = {
    *("rule_id", "rule_key", "antecedent", "consequent", "side", "redundant", "p_value"),
    *("antecedent_text", "antecedent_size", "antecedent_support_count", "support_count"),
    *("consequent_text", "consequent_size", "consequent_support_count"),
    *("itemset_id", "items", "size", "item", "label", "item_value", "basket_value"),
    *("baskets", "min_count", "itemsets", "rules", "f11", "f10", "f01", "f00"),
}
NARROWED = (
    "A template narrowed this run, so not every frequent itemset was counted. Run without "
    "--antecedent, --consequent and --contains to get closed, maximal and generator itemsets."
)


def views(layout: Layout) -> dict[str, Sql]:
    selects = {
        "rules": decoded_rules(layout, layout.stored("rules")),
        "pairs": _pairs(layout),
        "itemsets": _itemsets(layout, NOTHING),
        "closed_itemsets": _condensed(layout, "closed"),
        "maximal_itemsets": _condensed(layout, "maximal"),
        "generator_itemsets": _condensed(layout, "generator"),
        "items": render("store/views/items", **layout.tables, more_columns=_segment(layout)),
        "rule_items": render(
            "store/views/rule_items", **layout.tables, more_columns=_segment(layout)
        ),
        "passes": _plain(layout, "passes", PASS_COLUMNS, sql(" ORDER BY size ASC")),
        "run": _plain(layout, "run", RUN_COLUMNS, NOTHING),
        "rule_measures": rule_measures(layout, decoded_rules),
        "measures": measures(),
        "significant_rules": significant_rules(layout, decoded_rules),
    }
    if layout.by:
        selects["segments"] = render("store/views/segments", **layout.tables, by=name(layout.by))
    return selects


def check_segment_column(column: str) -> None:
    if column.lower() in _TAKEN or column.lower() in MEASURES:
        raise OptionError(
            f"--by {column} clashes with a column of the views. Rename it, as in "
            f'--query "SELECT *, {column} AS segment FROM ..." --by segment.'
        )


def decoded_rules(
    layout: Layout, rules: Sql, columns: Sequence[Sql] = (), sides: Sql | None = None
) -> Sql:
    """The `rules` view over any relation that has the stored rules' columns, as `rule`."""
    joins = [
        when(
            layout.valued,
            "JOIN (SELECT itemset_id, item_value, basket_value FROM {itemsets}) AS itemset\n"
            "    ON itemset.itemset_id = rule.itemset_id",
            **layout.tables,
        ),
        when(
            layout.by,
            "JOIN (SELECT segment_id, segment FROM {segments}) AS segments\n"
            "    ON segments.segment_id = rule.segment_id",
            **layout.tables,
        ),
    ]
    more = [_values(layout), *(sql(", {column}", column=c) for c in columns), _segment(layout)]
    return render(
        "store/views/rules",
        rules=rules,
        sides=sides or _sides(layout, sql("items"), NOTHING),
        more_columns=joined("\n    ", filter(None, more)),
        more_joins=joined("\n", filter(None, joins)),
        **{measure.name: expression(measure.name) for measure in BASIC},
    )


def _sides(layout: Layout, items: Sql, where: Sql) -> Sql:
    """Text is made once for each itemset, not once for each of its rules."""
    return sql(
        "(\n    SELECT itemset_id AS side_id, {items} AS items, itemset_key,\n"
        "        array_to_string({labels}, ', ') AS side_text\n    FROM {itemsets}{where}\n)",
        items=items,
        labels=sql("labels" if layout.labelled else "items"),
        itemsets=layout.stored("itemsets"),
        where=where,
    )


def _pairs(layout: Layout) -> Sql:
    sides = _sides(layout, sql("items[1]"), sql(" WHERE size = 1"))
    return decoded_rules(layout, layout.stored("rules"), sides=sides)


def _itemsets(layout: Layout, where: Sql) -> Sql:
    more = joined("", [_values(layout), _segment(layout)])
    return render("store/views/itemsets", **layout.tables, more_columns=more, where=where)


def _condensed(layout: Layout, kind: str) -> Sql:
    if layout.narrowed:
        return _itemsets(layout, sql("WHERE error({why})", why=literal(NARROWED)))
    return _itemsets(
        layout, render(f"store/views/{kind}", **layout.tables, links=stored_links(layout))
    )


def _plain(layout: Layout, table: str, columns: Sequence[str], order: Sql) -> Sql:
    aliased = commas(sql("{column} AS {column}", column=name(column)) for column in columns)
    return sql("SELECT {c} FROM {table}{order}", c=aliased, table=layout.stored(table), order=order)


def _values(layout: Layout) -> Sql:
    return when(
        layout.valued, ", itemset.item_value AS item_value, itemset.basket_value AS basket_value"
    )


def _segment(layout: Layout) -> Sql:
    return sql(", segments.segment AS {by}", by=name(layout.by)) if layout.by else NOTHING

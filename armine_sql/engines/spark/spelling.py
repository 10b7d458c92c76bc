"""Spark's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp

from armine_sql.engines.translation import Rules, Writer


def _row_number(writer: Writer, window: exp.Window) -> str | None:
    """Numbering rows in no order need not bring them all to one executor."""
    if isinstance(window.this, exp.RowNumber) and not window.args.get("order"):
        if not window.args.get("partition_by"):
            return "MONOTONICALLY_INCREASING_ID()"
        window.set("order", exp.Order(expressions=[exp.null()]))
    return None


def _list(writer: Writer, collected: exp.ArrayAgg) -> str:
    order = collected.this
    if not isinstance(order, exp.Order):
        return f"COLLECT_LIST({writer.sql(order)})"
    if any(key.args.get("desc") for key in order.expressions):
        writer.generator.unsupported("a list in descending order")
    if isinstance(order.this, exp.Distinct):
        return writer.spell("DistinctList", *order.this.expressions)
    keys = exp.Anonymous(this="STRUCT", expressions=[key.this for key in order.expressions])
    return writer.spell("OrderedList", order.this, keys)


def _filtered_list(writer: Writer, filtered: exp.Filter) -> str | None:
    """Spark's lists leave out NULLs, so a row is left out of one by becoming NULL."""
    if not isinstance(filtered.this, exp.ArrayAgg):
        return None
    value = filtered.this.this
    while isinstance(value, exp.Order | exp.Distinct):
        value = value.this or value.expressions[0]
    value.replace(exp.case().when(filtered.expression.this, value.copy()))
    return writer.sql(filtered.this)


def _literal(writer: Writer, value: exp.Literal) -> str | None:
    """Spark would fill in ${name}, even inside a string."""
    if "${" not in value.name:
        return None
    return writer.generator.literal_sql(value).replace("${", "$\\u007b")


def _elements(writer: Writer, bracket: exp.Bracket) -> str:
    listed, [index] = bracket.this, bracket.expressions
    if not isinstance(index, exp.Slice):
        return writer.spell("Element", listed, index)
    return writer.spell("Elements", listed, index.this or exp.Literal.number(1), index.expression)


def _zip_unnests(writer: Writer, select: exp.Select) -> None:
    """Spark unnests only a whole column, and would cross several where DuckDB zips them."""
    found = [
        unnest
        for column in select.expressions
        for unnest in column.find_all(exp.Explode)
        if unnest.parent_select is select
    ]
    if not found or (len(found) == 1 and found[0] in (c.unalias() for c in select.expressions)):
        return
    columns = [exp.to_identifier(f"_element{number}") for number in range(len(found))]
    zipped = exp.Anonymous(this="ARRAYS_ZIP", expressions=[unnest.this for unnest in found])
    for unnest, column in zip(found, columns, strict=True):
        unnest.replace(exp.column(column))
    if not select.args.get("from_"):
        select.from_("(SELECT 1) AS _one", copy=False)
    rows = exp.Anonymous(this="INLINE", expressions=[zipped])
    alias = exp.TableAlias(this=exp.to_identifier("_zipped"), columns=columns)
    select.append("laterals", exp.Lateral(this=rows, view=True, alias=alias))


RULES: Rules = {
    exp.ArrayAgg: _list,
    exp.Bracket: _elements,
    exp.CTE: lambda writer, step: step.set("materialized", None),
    exp.Filter: _filtered_list,
    exp.Literal: _literal,
    exp.Select: _zip_unnests,
    exp.Window: _row_number,
}

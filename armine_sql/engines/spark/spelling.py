"""Spark's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp

from armine_sql.engines.translation import Spelling, Writer, hex_digits

_OPERATORS: dict[type[exp.Expr], str] = {
    exp.ArrayToString: "ARRAY_JOIN(CAST({0} AS ARRAY<STRING>), {1})",
    exp.BitwiseXor: "({0} ^ {1})",
    exp.Collate: "COLLATE({0}, 'UTF8_BINARY')",
}


def _row_number(writer: Writer, window: exp.Window) -> str | None:
    """Numbering rows in no order need not bring them all to one executor."""
    if isinstance(window.this, exp.RowNumber) and not window.args.get("order"):
        if not window.args.get("partition_by"):
            return "MONOTONICALLY_INCREASING_ID()"
        window.set("order", exp.Order(expressions=[exp.null()]))
    return None


def _list(writer: Writer, collected: exp.ArrayAgg) -> str:
    """Spark collects in no order, so the values are sorted afterwards, beside their keys."""
    order = collected.this
    if not isinstance(order, exp.Order):
        return f"COLLECT_LIST({writer.sql(order)})"
    if any(key.args.get("desc") for key in order.expressions):
        writer.generator.unsupported("a list in descending order")
    if isinstance(order.this, exp.Distinct):
        pattern = "SORT_ARRAY(ARRAY_DISTINCT(COLLECT_LIST({0})))"  # a set takes far more memory
        return writer.spell(pattern, *order.this.expressions)
    keys = ", ".join(writer.sql(key.this) for key in order.expressions)
    fields = f"NAMED_STRUCT('place', STRUCT({keys}), 'value', {writer.sql(order.this)})"
    return (
        f"SORT_ARRAY(COLLECT_LIST(IF({writer.operand(order.this)} IS NULL, NULL, {fields}))).value"
    )


def _filtered_list(writer: Writer, filtered: exp.Filter) -> str | None:
    """Spark's lists leave out NULLs, so a row is left out of one by becoming NULL."""
    if not isinstance(filtered.this, exp.ArrayAgg):
        return None
    value = filtered.this.this
    while isinstance(value, exp.Order | exp.Distinct):
        value = value.this or value.expressions[0]
    value.replace(exp.case().when(filtered.expression.this, value.copy()))
    return writer.sql(filtered.this)


def _from_hex(writer: Writer, cast: exp.Cast) -> str | None:
    digits = hex_digits(cast)
    return writer.spell("CAST(CONV({0}, 16, 10) AS BIGINT)", digits) if digits else None


def _literal(writer: Writer, value: exp.Literal) -> str | None:
    """Spark would fill in ${name}, even inside a string."""
    if "${" not in value.name:
        return None
    return writer.generator.literal_sql(value).replace("${", "$\\u007b")


def _elements(writer: Writer, bracket: exp.Bracket) -> str:
    listed, [index] = bracket.this, bracket.expressions
    if not isinstance(index, exp.Slice):
        return writer.spell("GET({0}, INT({1}) - 1)", listed, index)
    first = index.this or exp.Literal.number(1)
    if index.expression:
        pattern = "SLICE({0}, {1}, GREATEST({2} - {1} + 1, 0))"
        return writer.spell(pattern, listed, first, index.expression)
    return writer.spell("SLICE({0}, {1}, ARRAY_SIZE({0}))", listed, first)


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


SPELLING = Spelling(
    "spark",
    types={"INT128": "DECIMAL(38, 0)", "UINT": "INT", "UBIGINT": "BIGINT"},
    operators=_OPERATORS,
    rules={
        exp.ArrayAgg: _list,
        exp.Bracket: _elements,
        exp.Cast: _from_hex,
        exp.Filter: _filtered_list,
        exp.Literal: _literal,
        exp.Select: _zip_unnests,
        exp.Window: _row_number,
    },
)

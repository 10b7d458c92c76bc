"""Spark's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp
from sqlglot.generators.spark import SparkGenerator

from armine_sql.engines.spelling import LGAMMA, Writer, hex_digits

_TYPES = {exp.DType.INT128: "DECIMAL(38, 0)", exp.DType.UINT: "INT", exp.DType.UBIGINT: "BIGINT"}
_OVERRIDDEN = (exp.ArrayAgg, exp.ArrayToString, exp.BitwiseXor)


class SparkWriter(Writer, SparkGenerator):
    TYPE_MAPPING = {**SparkGenerator.TYPE_MAPPING, **_TYPES}  # noqa: RUF012
    TRANSFORMS = {  # noqa: RUF012
        node: write for node, write in SparkGenerator.TRANSFORMS.items() if node not in _OVERRIDDEN
    }
    EXPRESSIONS_WITHOUT_NESTED_CTES = set()  # noqa: RUF012
    SPELLINGS = {  # noqa: RUF012
        "arg_min": "MIN_BY({0}, {1})",
        "error": "CAST(RAISE_ERROR({0}) AS BOOLEAN)",
        "len": "ARRAY_SIZE({0})",
        "lgamma": LGAMMA,
        "list_bit_xor": "AGGREGATE({0}, 0L, (_total, _one) -> _total ^ _one)",
        "list_contains": "ARRAY_CONTAINS({0}, {1})",
        "list_filter": "FILTER({0}, {x} -> {body})",
        "list_has_any": "ARRAYS_OVERLAP({0}, {1})",
        "list_reduce": "AGGREGATE({0}, {2}, ({x}, {y}) -> {body})",
        "list_sort": "SORT_ARRAY({0})",
        "list_sum": "AGGREGATE({0}, 0D, (_total, _one) -> _total + _one)",
        "list_transform": "TRANSFORM({0}, {x} -> {body})",
        "range": "IF(({1} - {0}) * {2} > 0, SEQUENCE({0}, {1} - INT(SIGN({2})), {2}), ARRAY())",
    }

    def select_sql(self, expression: exp.Select) -> str:
        _zip_unnests(expression)
        return super().select_sql(expression)

    def window_sql(self, expression: exp.Window) -> str:
        """Numbering rows in no order need not bring them all to one executor."""
        framed = expression.args.get("partition_by") or expression.args.get("order")
        if isinstance(expression.this, exp.RowNumber) and not expression.args.get("order"):
            if not framed:
                return "MONOTONICALLY_INCREASING_ID()"
            expression.set("order", exp.Order(expressions=[exp.null()]))
        return super().window_sql(expression)

    def arrayagg_sql(self, expression: exp.ArrayAgg) -> str:
        """Spark collects in no order, so the values are sorted afterwards, beside their keys."""
        order = expression.this
        if not isinstance(order, exp.Order):
            return self.func("COLLECT_LIST", order)
        if any(key.args.get("desc") for key in order.expressions):
            self.unsupported("a list in descending order")
        if isinstance(order.this, exp.Distinct):
            pattern = "SORT_ARRAY(ARRAY_DISTINCT(COLLECT_LIST({0})))"  # a set takes far more memory
            return self.spell(pattern, *order.this.expressions)
        keys = ", ".join(self.sql(key.this) for key in order.expressions)
        fields = f"NAMED_STRUCT('place', STRUCT({keys}), 'value', {self.sql(order.this)})"
        kept = f"IF({self.operand(order.this)} IS NULL, NULL, {fields})"
        return f"SORT_ARRAY(COLLECT_LIST({kept})).value"

    def filter_sql(self, expression: exp.Filter) -> str:
        """Spark's lists leave out NULLs, so a row is left out of one by becoming NULL."""
        if not isinstance(expression.this, exp.ArrayAgg):
            return super().filter_sql(expression)
        value = expression.this.this
        while isinstance(value, exp.Order | exp.Distinct):
            value = value.this or value.expressions[0]
        value.replace(exp.case().when(expression.expression.this, value.copy()))
        return self.sql(expression.this)

    def eq_sql(self, expression: exp.EQ) -> str:
        """Two keys that are packed into one for DuckDB's sake could overflow here."""
        left, right = _packed_keys(expression.left), _packed_keys(expression.right)
        if left and right:
            return self.spell("({0} = {2} AND {1} = {3})", *left, *right)
        return super().eq_sql(expression)

    def arraytostring_sql(self, expression: exp.ArrayToString) -> str:
        pattern = "ARRAY_JOIN(CAST({0} AS ARRAY<STRING>), {1})"
        return self.spell(pattern, expression.this, expression.expression)

    def bitwisexor_sql(self, expression: exp.BitwiseXor) -> str:
        return self.spell("({0} ^ {1})", expression.left, expression.right)

    def collate_sql(self, expression: exp.Collate) -> str:
        return self.spell("COLLATE({0}, 'UTF8_BINARY')", expression.this)

    def cast_sql(self, expression: exp.Cast, safe_prefix: str | None = None) -> str:
        if digits := hex_digits(expression):
            return self.spell("CAST(CONV({0}, 16, 10) AS BIGINT)", digits)
        return super().cast_sql(expression, safe_prefix)

    def literal_sql(self, expression: exp.Literal) -> str:
        # Spark would fill in ${name}, even inside a string.
        return super().literal_sql(expression).replace("${", "$\\u007b")

    def bracket_sql(self, expression: exp.Bracket) -> str:
        listed, [index] = expression.this, expression.expressions
        if not isinstance(index, exp.Slice):
            return self.spell("GET({0}, INT({1}) - 1)", listed, index)
        first = index.this or exp.Literal.number(1)
        if index.expression:
            pattern = "SLICE({0}, {1}, GREATEST({2} - {1} + 1, 0))"
            return self.spell(pattern, listed, first, index.expression)
        return self.spell("SLICE({0}, {1}, ARRAY_SIZE({0}))", listed, first)


def _packed_keys(key: exp.Expr) -> tuple[exp.Expr, exp.Expr] | None:
    high = key.left if isinstance(key, exp.Add) else None
    if isinstance(high, exp.Mul) and high.right.name == str(2**31):
        return high.left, key.expression
    return None


def _zip_unnests(select: exp.Select) -> None:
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

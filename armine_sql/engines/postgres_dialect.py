"""PostgreSQL's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp
from sqlglot.generators.postgres import PostgresGenerator

from armine_sql.engines.spelling import LGAMMA, Writer, call, hex_digits

# In FROM, UNNEST would first store its rows, which takes twice as long.
_ELEMENTS = "(SELECT UNNEST({0})) AS _each ({x})"
_SERIES = "GENERATE_SERIES({0}, {1} - SIGN({2})::INT, {2})"
_TYPES = {exp.DType.INT128: "NUMERIC", exp.DType.UINT: "INT", exp.DType.UBIGINT: "BIGINT"}
_OVERRIDDEN = (
    exp.Log,
    exp.IntDiv,
    exp.BitwiseXor,
    exp.Explode,
)


class PostgresWriter(Writer, PostgresGenerator):
    TYPE_MAPPING = {**PostgresGenerator.TYPE_MAPPING, **_TYPES}  # noqa: RUF012
    TRANSFORMS = {  # noqa: RUF012
        node: write
        for node, write in PostgresGenerator.TRANSFORMS.items()
        if node not in _OVERRIDDEN
    }
    SPELLINGS = {  # noqa: RUF012
        "arg_min": "(ARRAY_AGG({0} ORDER BY {1}))[1]",
        "bit_count": "BIT_COUNT(CAST({0} AS BIT(64)))",
        # Only PL/pgSQL can raise, but a failed cast shows its text. The subquery delays it.
        "error": "CAST((SELECT CAST({0} AS TEXT)) AS BOOLEAN)",
        # PostgreSQL raises an error on underflow.
        "exp": "(SELECT CASE WHEN _power < -690 THEN 0 ELSE EXP(_power) END"
        " FROM (SELECT CAST({0} AS DOUBLE PRECISION) OFFSET 0) AS _once (_power))",
        "hex": "UPPER(TO_HEX({0}))",
        "len": "CARDINALITY({0})",
        "lgamma": LGAMMA,
        "list_bit_xor": "(SELECT BIT_XOR(_one) FROM (SELECT UNNEST({0})) AS _each (_one))",
        "list_contains": "({1} = ANY({0}))",
        "list_filter": f"ARRAY(SELECT {{x}} FROM {_ELEMENTS} WHERE {{body}})",
        "list_has_any": "({0} && {1})",
        "list_reduce": "(WITH RECURSIVE _list (_all) AS MATERIALIZED (SELECT {0}),"
        " _fold (_done, {x}) AS (SELECT 0, {2} UNION ALL SELECT _done + 1, {body}"
        " FROM _fold, _list, LATERAL (SELECT _all[_done + 1]) AS _each ({y})"
        " WHERE _done < CARDINALITY(_all)) SELECT {x} FROM _fold ORDER BY _done DESC LIMIT 1)",
        "list_sort": "ARRAY(SELECT UNNEST({0}) ORDER BY 1)",
        "list_sum": "(SELECT SUM(_one) FROM (SELECT UNNEST({0})) AS _each (_one))",
        "list_transform": f"ARRAY(SELECT {{body}} FROM {_ELEMENTS})",
        "range": f"ARRAY(SELECT {_SERIES})",
    }

    def anonymous_sql(self, expression: exp.Anonymous) -> str:
        """The fields of a row have no names, so a list of structs is read as a table instead."""
        if not call(expression, "list_transform") or not (
            structs := list(expression.expressions[0].find_all(exp.Struct))
        ):
            return super().anonymous_sql(expression)
        rows = (
            ", ".join(self.sql(field.expression) for field in one.expressions) for one in structs
        )
        fields = ", ".join(field.name for field in structs[0].expressions)
        function = expression.expressions[1]
        table = f"(VALUES ({'), ('.join(rows)})) AS {self.sql(function.expressions[0])} ({fields})"
        return f"ARRAY(SELECT {self.sql(function.this)} FROM {table})"

    def bitwiserightshift_sql(self, expression: exp.BitwiseRightShift) -> str:
        return self.spell("{0} >> CAST({1} AS INT)", expression.left, expression.right)

    def explode_sql(self, expression: exp.Explode) -> str:
        # Also for a range: the planner expects 10 rows of a list, but 1,000 of a series.
        return self.spell("UNNEST({0})", expression.this)

    def intdiv_sql(self, expression: exp.IntDiv) -> str:
        # / alone would not truncate a NUMERIC, and DIV would turn an integer into one.
        return self.spell("(({0} - {0} % {1}) / {1})", expression.left, expression.right)

    def bitwisexor_sql(self, expression: exp.BitwiseXor) -> str:
        return self.spell("({0} # {1})", expression.left, expression.right)

    def bitwiseleftshift_sql(self, expression: exp.BitwiseLeftShift) -> str:
        return self.spell("{0} << CAST({1} AS INT)", expression.left, expression.right)

    def log_sql(self, expression: exp.Log) -> str:
        return self.spell("(LN({1}) / LN({0}::FLOAT8))", expression.this, expression.expression)

    def cast_sql(self, expression: exp.Cast, safe_prefix: str | None = None) -> str:
        if digits := hex_digits(expression):
            return self.spell("('x' || LPAD({0}, 16, '0'))::BIT(64)::BIGINT", digits)
        if isinstance(expression.this, exp.Predicate) and expression.is_type("double", "bigint"):
            expression.set("this", exp.cast(expression.this, "int"))
        return super().cast_sql(expression, safe_prefix)

    def literal_sql(self, expression: exp.Literal) -> str:
        text = super().literal_sql(expression)
        if expression.is_string and "\\" in text:  # the same under any standard_conforming_strings
            return "E" + text.replace("\\", "\\\\")
        return f"{text}::FLOAT8" if expression.is_number and "e" in text.lower() else text

    def bracket_sql(self, expression: exp.Bracket) -> str:
        return f"({self.sql(expression.this)})[{self.sql(expression.expressions[0])}]"

    def nullsafeeq_sql(self, expression: exp.NullSafeEQ) -> str:
        """A join cannot hash IS NOT DISTINCT FROM, but arrays compare their NULLs as equal."""
        sides = expression.left, expression.right
        if all(isinstance(side, exp.Column) for side in sides):
            return self.spell("ARRAY[{0}] = ARRAY[{1}]", *sides)
        return super().nullsafeeq_sql(expression)

    def not_sql(self, expression: exp.Not) -> str:
        """NOT IN turns quadratic once its subquery outgrows work_mem."""
        test = expression.this
        if isinstance(test, exp.In) and (query := test.args.get("query")):
            pattern = "NOT EXISTS (SELECT 1 FROM {0} AS _listed (_one) WHERE _one = {1})"
            return self.spell(pattern, query, test.this)
        return super().not_sql(expression)

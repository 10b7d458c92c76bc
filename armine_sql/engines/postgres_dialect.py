"""PostgreSQL's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp
from sqlglot.generators.postgres import PostgresGenerator

from armine_sql.engines.spelling import LGAMMA, Writer, call, hex_digits

_ELEMENTS = "UNNEST({0}) WITH ORDINALITY AS _each ({x}, {y})"
_SERIES = "GENERATE_SERIES({0}, {1} - SIGN({2})::INT, {2})"
_TYPES = {exp.DType.INT128: "NUMERIC", exp.DType.UINT: "INT", exp.DType.UBIGINT: "BIGINT"}
_OVERRIDDEN = (exp.IntDiv, exp.BitwiseXor, exp.Explode, exp.Round)


class PostgresWriter(Writer, PostgresGenerator):
    TYPE_MAPPING = {**PostgresGenerator.TYPE_MAPPING, **_TYPES}  # noqa: RUF012
    TRANSFORMS = {  # noqa: RUF012
        node: write
        for node, write in PostgresGenerator.TRANSFORMS.items()
        if node not in _OVERRIDDEN
    }
    SPELLINGS = {  # noqa: RUF012
        "bit_count": "BIT_COUNT(CAST({0} AS BIT(64)))",
        # Only PL/pgSQL can raise, but a failed cast shows its text. The subquery delays it.
        "error": "CAST((SELECT CAST({0} AS TEXT)) AS BOOLEAN)",
        # PostgreSQL raises an error on underflow.
        "exp": "(SELECT CASE WHEN _power < -690 THEN 0 ELSE EXP(_power) END"
        " FROM (SELECT CAST({0} AS DOUBLE PRECISION) OFFSET 0) AS _once (_power))",
        "hex": "UPPER(TO_HEX({0}))",
        "len": "CARDINALITY({0})",
        "lgamma": LGAMMA,
        "list_contains": "({1} = ANY({0}))",
        "list_filter": f"ARRAY(SELECT {{x}} FROM {_ELEMENTS} WHERE {{body}})",
        "list_has_all": "({0} @> {1})",
        "list_min": "(SELECT MIN(_one) FROM UNNEST({0}) AS _each (_one))",
        "list_position": "ARRAY_POSITION({0}, {1})",
        "list_sort": "ARRAY(SELECT UNNEST({0}) ORDER BY 1)",
        "list_sum": "(SELECT SUM(_one) FROM UNNEST({0}) AS _each (_one))",
        "list_transform": f"ARRAY(SELECT {{body}} FROM {_ELEMENTS})",
        "range": f"ARRAY(SELECT {_SERIES})",
    }

    def explode_sql(self, expression: exp.Explode) -> str:
        listed = self.sql(expression.this)
        if call(expression.this, "range"):
            return listed.removeprefix("ARRAY(SELECT ").removesuffix(")")
        return f"UNNEST({listed})"

    def intdiv_sql(self, expression: exp.IntDiv) -> str:
        # / alone would not truncate a NUMERIC, and DIV would turn an integer into one.
        return self.spell("(({0} - {0} % {1}) / {1})", expression.left, expression.right)

    def bitwisexor_sql(self, expression: exp.BitwiseXor) -> str:
        return self.spell("({0} # {1})", expression.left, expression.right)

    def bitwiseleftshift_sql(self, expression: exp.BitwiseLeftShift) -> str:
        return self.spell("{0} << CAST({1} AS INT)", expression.left, expression.right)

    def round_sql(self, expression: exp.Round) -> str:
        digits = expression.args.get("decimals") or exp.Literal.number(0)
        return self.spell("ROUND(CAST({0} AS NUMERIC), {1})::FLOAT8", expression.this, digits)

    def cast_sql(self, expression: exp.Cast, safe_prefix: str | None = None) -> str:
        if digits := hex_digits(expression):
            return self.spell("('x' || LPAD({0}, 16, '0'))::BIT(64)::BIGINT", digits)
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

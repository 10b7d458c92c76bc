"""PostgreSQL's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp

from armine_sql.engines.translation import Spelling, Writer, hex_digits, spelled_function

_OPERATORS: dict[type[exp.Expr], str] = {
    exp.BitwiseLeftShift: "{0} << CAST({1} AS INT)",
    exp.BitwiseRightShift: "{0} >> CAST({1} AS INT)",
    exp.BitwiseXor: "({0} # {1})",
    # Also for a range: the planner expects 10 rows of a list, but 1,000 of a series.
    exp.Explode: "UNNEST({0})",
    # / alone would not truncate a NUMERIC, and DIV would turn an integer into one.
    exp.IntDiv: "(({0} - {0} % {1}) / {1})",
    exp.Log: "(LN({1}) / LN({0}::FLOAT8))",
}


def _list_of_structs(writer: Writer, call: exp.Anonymous) -> str | None:
    """The fields of a row have no names, so a list of structs is read as a table instead."""
    if spelled_function(call) != "list_transform":
        return None
    listed, function = call.expressions
    if not (structs := list(listed.find_all(exp.Struct))):
        return None
    rows = (", ".join(writer.sql(field.expression) for field in one.expressions) for one in structs)
    fields = ", ".join(field.name for field in structs[0].expressions)
    table = f"(VALUES ({'), ('.join(rows)})) AS {writer.sql(function.expressions[0])} ({fields})"
    return f"ARRAY(SELECT {writer.sql(function.this)} FROM {table})"


def _cast(writer: Writer, cast: exp.Cast) -> str | None:
    if digits := hex_digits(cast):
        return writer.spell("('x' || LPAD({0}, 16, '0'))::BIT(64)::BIGINT", digits)
    if isinstance(cast.this, exp.Predicate) and cast.is_type("double", "bigint"):
        cast.set("this", exp.cast(cast.this, "int"))
    return None


def _literal(writer: Writer, value: exp.Literal) -> str | None:
    if value.is_string and "\\" in value.name:  # the same under any standard_conforming_strings
        return "E" + writer.generator.literal_sql(value).replace("\\", "\\\\")
    return f"{value.name}::FLOAT8" if value.is_number and "e" in value.name.lower() else None


def _element(writer: Writer, bracket: exp.Bracket) -> str:
    return f"({writer.sql(bracket.this)})[{writer.sql(bracket.expressions[0])}]"


def _not_distinct(writer: Writer, test: exp.NullSafeEQ) -> str | None:
    """A join cannot hash IS NOT DISTINCT FROM, but arrays compare their NULLs as equal."""
    if isinstance(test.left, exp.Column) and isinstance(test.right, exp.Column):
        return writer.spell("ARRAY[{0}] = ARRAY[{1}]", test.left, test.right)
    return None


def _not_in(writer: Writer, negation: exp.Not) -> str | None:
    """NOT IN turns quadratic once its subquery outgrows work_mem."""
    test = negation.this
    if isinstance(test, exp.In) and (query := test.args.get("query")):
        pattern = "NOT EXISTS (SELECT 1 FROM {0} AS _listed (_one) WHERE _one = {1})"
        return writer.spell(pattern, query, test.this)
    return None


SPELLING = Spelling(
    "postgres",
    types={"INT128": "DECIMAL", "UINT": "INT", "UBIGINT": "BIGINT"},
    operators=_OPERATORS,
    rules={
        exp.Anonymous: _list_of_structs,
        exp.Bracket: _element,
        exp.Cast: _cast,
        exp.Literal: _literal,
        exp.Not: _not_in,
        exp.NullSafeEQ: _not_distinct,
    },
)

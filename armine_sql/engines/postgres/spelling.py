"""PostgreSQL's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp

from armine_sql.engines.translation import LGAMMA, Spelling, Writer, hex_digits, spelled_function

# In FROM, UNNEST would first store its rows, which takes twice as long.
_ELEMENTS = "(SELECT UNNEST({0})) AS _each ({x})"
_SERIES = "GENERATE_SERIES({0}, {1} - SIGN({2})::INT, {2})"
_FUNCTIONS = {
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
    functions=_FUNCTIONS,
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

"""PostgreSQL's words for what sqlglot would mistranslate or pass through."""

from sqlglot import exp

from armine_sql.engines.translation import SPELLED, Rules, Writer


def _list_of_structs(writer: Writer, call: exp.Anonymous) -> str | None:
    """The fields of a row have no names, so a list of structs is read as a table instead."""
    if call.name != f"{SPELLED}list_transform":
        return None
    listed, function = call.expressions
    if not (structs := list(listed.find_all(exp.Struct))):
        return None
    rows = (", ".join(writer.sql(field.expression) for field in one.expressions) for one in structs)
    fields = ", ".join(field.name for field in structs[0].expressions)
    table = f"(VALUES ({'), ('.join(rows)})) AS {writer.sql(function.expressions[0])} ({fields})"
    return f"ARRAY(SELECT {writer.sql(function.this)} FROM {table})"


def _cast(writer: Writer, cast: exp.Cast) -> None:
    if isinstance(cast.this, exp.Predicate) and cast.is_type("double", "bigint"):
        cast.set("this", exp.cast(cast.this, "int"))


def _literal(writer: Writer, value: exp.Literal) -> str | None:
    if value.is_string and "\\" in value.name:  # the same under any standard_conforming_strings
        return "E" + writer.generator.literal_sql(value).replace("\\", "\\\\")
    return f"{value.name}::FLOAT8" if value.is_number and "e" in value.name.lower() else None


def _element(writer: Writer, bracket: exp.Bracket) -> str:
    return f"({writer.sql(bracket.this)})[{writer.sql(bracket.expressions[0])}]"


def _not_distinct(writer: Writer, test: exp.NullSafeEQ) -> str | None:
    are_columns = isinstance(test.left, exp.Column) and isinstance(test.right, exp.Column)
    return writer.spell("SameOrBothNull", test.left, test.right) if are_columns else None


def _not_in(writer: Writer, negation: exp.Not) -> str | None:
    query = isinstance(negation.this, exp.In) and negation.this.args.get("query")
    return writer.spell("NotIn", negation.this.this, query) if query else None


RULES: Rules = {
    exp.Anonymous: _list_of_structs,
    exp.Bracket: _element,
    exp.Cast: _cast,
    exp.Literal: _literal,
    exp.Not: _not_in,
    exp.NullSafeEQ: _not_distinct,
}

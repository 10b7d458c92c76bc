"""How an engine spells things. Its live runs and its scripts share one dialect."""

from armine_sql.engines.types import is_integer, is_text
from armine_sql.templates import Hole, Sql, literal, render, sql

Pair = tuple[Hole, Hole]


class Dialect(str):
    """The templates are in DuckDB's SQL, so by default nothing is translated."""

    @property
    def name(self) -> str:
        return str(self)

    def native(self, ours: Sql) -> Sql:
        """A statement or an expression of ours, in the engine's own SQL."""
        if self == "duckdb":
            return ours
        from armine_sql.engines.translation import translate

        return Sql(translate(ours, self.name))

    def verbatim(self, text: str) -> Sql:
        """SQL that is in the engine's own dialect already, and that `native` leaves as it is."""
        from armine_sql.engines.translation import verbatim

        return verbatim(text, self.name)

    def text(self, value: str | None) -> Sql:
        """A string constant in the engine's own SQL."""
        return self.native(literal(value))

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template of sql/engines/<name>/. These alone are in the engine's own SQL."""
        return render(f"engines/{self.name}/{template}", **holes)

    def same_pair(self, left: Pair, right: Pair) -> Sql:
        """A join condition: two pairs of non-negative 31-bit integers are equal."""
        if self == "spark":
            return sql("{a} = {c} AND {b} = {d}", a=left[0], b=left[1], c=right[0], d=right[1])
        packed = "CAST({high} AS BIGINT) * {span} + {low}"
        a, b = (sql(packed, high=high, low=low, span=2**31) for high, low in (left, right))
        return sql("{a} = {b}", a=a, b=b)

    def text_of(self, value: Sql, type_name: str | None) -> Sql:
        """A value as the same text on every engine. A script, which knows no types, gives None."""
        text = sql("CAST({value} AS VARCHAR)", value=value)
        if type_name and (is_text(type_name) or is_integer(type_name)):
            return text
        return render(
            "engines/text_of#any",
            text=text,
            kind=self.about(value, "kind"),
            local_time=self.about(value, "local_time"),
            utc_time=self.about(value, "utc_time"),
        )

    def about(self, value: Sql, question: str) -> Sql:
        """A block of the engine's values.sql, as an expression that takes a value of any type."""
        return self.verbatim(self.render(f"values#{question}", value=self.native(value)).text)

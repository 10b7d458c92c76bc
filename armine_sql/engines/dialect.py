"""How an engine spells things. Its live runs and its scripts share one dialect."""

from abc import ABC, abstractmethod

from armine_sql.engines.types import is_integer, is_text
from armine_sql.templates import Hole, Sql, literal, name, render, sql

Pair = tuple[Hole, Hole]
_PAIR_SPAN = 2**31


class Dialect(ABC):
    """Nothing here runs a statement. Those that it returns as `str` are in the engine's own SQL."""

    name: str
    clock: str  # the time in UTC
    plain_text = 'CAST(x AS VARCHAR) COLLATE "C"'  # how a user rids text of its collation
    resource_advice: str  # what to do instead of --memory-limit and --threads
    packs_pairs = True  # whether one BIGINT key joins faster than two integers

    @abstractmethod
    def native(self, ours: Sql) -> Sql:
        """A statement or an expression of ours, in the engine's own SQL."""

    @abstractmethod
    def verbatim(self, text: str) -> Sql:
        """SQL that is in the engine's own dialect already, and that `native` leaves as it is."""

    @abstractmethod
    def create(self, table: Sql, select: Sql) -> list[str]:
        """The statement that stores a SELECT as a work table, and any that must follow it."""

    def insert(self, table: Sql, select: Sql) -> list[str]:
        return [f"INSERT INTO {self.native(table).text}\n{self.native(select).text}"]

    def work_table(self, bare: str) -> Sql:
        return name(bare)

    def stored(self, schema: str, table: str) -> Sql:
        return name(schema, table)

    def text(self, value: str | None) -> Sql:
        """A string constant in the engine's own SQL."""
        return self.native(literal(value))

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template of sql/engines/<name>/. These alone are in the engine's own SQL."""
        return render(f"engines/{self.name}/{template}", dialect=self, **holes)

    def embedded(self, template: str, /, **holes: object) -> Sql:
        """Such a template, as a part of a statement that is still to be translated."""
        return self.verbatim(self.render(template, **holes).text)

    def same_pair(self, left: Pair, right: Pair) -> Sql:
        """A join condition: two pairs of non-negative 31-bit integers are equal."""
        if not self.packs_pairs:
            return sql("{a} = {c} AND {b} = {d}", a=left[0], b=left[1], c=right[0], d=right[1])
        packed = (sql("{a} * {span} + {b}", a=a, b=b, span=_PAIR_SPAN) for a, b in (left, right))
        return sql("{left} = {right}", left=next(packed), right=next(packed))

    def text_of(self, value: Sql, type_name: str | None) -> Sql:
        """A value as the same text on every engine. A script, which knows no types, gives None."""
        text = sql("CAST({value} AS VARCHAR)", value=value)
        if type_name and (is_text(type_name) or is_integer(type_name)):
            return text
        answers = {key: self.about(value, key) for key in ("kind", "local_time", "utc_time")}
        return render("engines/text_of#any", text=text, **answers)

    def about(self, value: Sql, question: str) -> Sql:
        """An expression that takes a value of any type: a block of the engine's values.sql."""
        return self.embedded(f"values#{question}", value=self.native(value))


def closed(text: str) -> str:
    """A user's SQL, ready to have more of ours after it. A line break ends any comment."""
    return text.strip().rstrip(";") + ("\n" if "--" in text else "")

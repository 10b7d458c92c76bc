"""How an engine spells things. Its live runs and its scripts share one dialect."""

from armine_sql.engines.types import is_integer, is_text
from armine_sql.templates import Hole, Sql, literal, name, render, sql

OWN_PREFIX = "_armine_"  # starts the name of every table that we make, for work or to keep
WORK_PREFIX = f"{OWN_PREFIX}work_"
Pair = tuple[Hole, Hole]
_PAIR_SPAN = 2**31


class Dialect:
    """Nothing here runs a statement."""

    name: str
    clock: str  # the time in UTC
    plain_text = 'CAST(x AS VARCHAR) COLLATE "C"'  # how a user rids text of its collation
    resource_advice: str  # what to do instead of --memory-limit and --threads
    packs_pairs = True  # whether one BIGINT key joins faster than two integers

    def native(self, ours: Sql) -> Sql:
        """A statement or an expression of ours, in the engine's own SQL."""
        return ours

    def verbatim(self, text: str) -> Sql:
        """SQL that is in the engine's own dialect already, and that `native` leaves as it is."""
        ending = "\n" if "--" in text else ""  # a comment must not swallow what follows
        return Sql(f"{text.strip().rstrip(';')}{ending}")

    def store(self, how: str, table: Sql, select: Sql) -> Sql:
        """The statements that "create" a work table from a SELECT, or "insert" one into it."""
        return self.render(f"catalog#{how}", table=self.native(table), select=self.native(select))

    def work_table(self, step: str) -> Sql:
        return name(WORK_PREFIX + step)

    def stored(self, schema: str, table: str) -> Sql:
        return name(schema, table)

    def text(self, value: str | None) -> Sql:
        """A string constant in the engine's own SQL."""
        return self.native(literal(value))

    def render(self, template: str, /, **holes: object) -> Sql:
        """Fill a template of sql/engines/<name>/. These alone are in the engine's own SQL."""
        return render(f"engines/{self.name}/{template}", dialect=self, **holes)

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
        return self.verbatim(self.render(f"values#{question}", value=self.native(value)).text)

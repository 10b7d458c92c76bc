"""PostgreSQL's dialect."""

from itertools import count

from armine_sql.engines.dialect import WORK_PREFIX
from armine_sql.engines.postgres.spelling import RULES
from armine_sql.engines.translation import TranslatedDialect
from armine_sql.templates import Sql, name


class PostgresDialect(TranslatedDialect):
    name = "postgres"
    rules = RULES
    clock = "(now() AT TIME ZONE 'UTC')"
    resource_advice = "On PostgreSQL, set work_mem for the role or the connection."
    work_schema: str | None = None  # for a role that may not make temporary tables

    def work_table(self, step: str) -> Sql:
        return name(self.work_schema or "pg_temp", WORK_PREFIX + step)

    def dollar_quoted(self, body: str, word: str) -> Sql:
        """A template's output as a string constant, under a tag that it does not hold."""
        tags = (f"${word}{number or ''}$" for number in count())
        tag = next(tag for tag in tags if tag not in body)
        return Sql(f"{tag}\n{body}\n{tag}")

"""A script for DuckDB: one transaction."""

from armine_sql.engines.duckdb.dialect import DuckDBDialect
from armine_sql.engines.publication import OWN_PREFIX, Publication
from armine_sql.engines.script import Script
from armine_sql.templates import Sql, literal, name, sql


class DuckDBScript(Script):
    dialect = DuckDBDialect()

    def __init__(self) -> None:
        super().__init__()
        self._variables = [f"{OWN_PREFIX}check"]

    def script(self, header: Sql) -> Sql:
        return self.dialect.render("script#script", header=header, body=self._body())

    def number(self, step: str, select: Sql) -> Sql:
        """A variable binds as a constant, which bitstring_agg and perfect hashing need."""
        variable = f"{OWN_PREFIX}{step}_{len(self._variables)}"
        self._variables.append(variable)
        self._add([f"SET VARIABLE {name(variable).text} = {super().number(step, select).text}"])
        return sql("getvariable({variable})", variable=literal(variable))

    def publish(self, publication: Publication) -> None:
        self._write("publish", publication=publication)
        self._clear_up()
        self._add(f"RESET VARIABLE {name(variable).text}" for variable in self._variables)

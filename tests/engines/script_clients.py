"""The clients that run exported scripts in the tests. None of them goes through armine-sql."""

import shutil
import subprocess

import duckdb
import pytest

import armine_sql


class Failed(Exception):
    """A script failed. This holds its first error."""


class Client:
    a_list = "ARRAY[1, 2]"

    def __init__(self, connection):
        self.connection = connection

    def rows(self, statement):
        return self.connection.execute(statement).fetchall()

    def execute(self, statement):
        self.connection.execute(statement)

    def columns(self, view):
        described = self.connection.execute(f"SELECT * FROM {view} LIMIT 0").description
        return [(column[0], str(column[1])) for column in described]

    def tables(self):
        select = "SELECT table_name FROM information_schema.tables WHERE table_type <> 'VIEW'"
        return [table for (table,) in self.rows(select)]

    def store(self, baskets, table="transactions"):
        """Baskets as (tid, item, shop, price, buyer), and an empty one as (tid, NULL, ...)."""
        rows = ", ".join(
            f"({tid}, {self.literal(item)}, {('NULL', 1, 2)[tid % 3]}, {tid % 4 + place}, "
            f"{tid % 17 or 'NULL'})"
            for tid, basket in enumerate(baskets)
            for place, item in enumerate(basket or [None])
        )
        self.execute(f"DROP TABLE IF EXISTS {table}")
        self.execute(
            f"CREATE TABLE {table} AS SELECT * FROM (VALUES {rows}) "
            "AS v (tid, item, shop, price, buyer)"
        )

    def literal(self, item):
        if isinstance(item, str):
            return "'" + item.replace("'", "''") + "'"
        return "NULL" if item is None else item

    def mine(self, **options):
        self.run(armine_sql.script(self.dialect, **options))


class DuckDB(Client):
    dialect = "duckdb"

    def run(self, script):
        """Carry on after an error, as the shell does without -bail."""
        errors = []
        for statement in duckdb.extract_statements(script):
            try:
                self.connection.execute(statement.query).fetchall()
            except duckdb.Error as error:
                errors.append(str(error))
        if errors:
            raise Failed(errors[0])


class Psql(Client):
    dialect = "postgres"

    def __init__(self, connection, url):
        if not shutil.which("psql"):
            pytest.skip("psql is not installed")
        super().__init__(connection)
        self.url = url
        self.execute("SET jit = off")  # compiling the widest views would take minutes

    def run(self, script):
        """With savepoints, psql carries on even inside a transaction."""
        command = ["psql", "-X", "-q", "-v", "ON_ERROR_ROLLBACK=on", "-f", "-", self.url]
        done = subprocess.run(command, input=script, capture_output=True, encoding="utf-8")
        if done.stderr or done.returncode:
            raise Failed(done.stderr.split("\n")[0])


class Spark(Client):
    dialect = "spark"
    a_list = "ARRAY(1, 2)"

    def rows(self, statement):
        return [tuple(row) for row in self.connection.sql(statement).collect()]

    def execute(self, statement):
        self.connection.sql(statement)

    def columns(self, view):
        return self.connection.table(view).dtypes

    def tables(self):
        views = {row[1] for row in self.rows("SHOW VIEWS IN armine")}
        return [row[1] for row in self.rows("SHOW TABLES IN armine") if row[1] not in views]

    def literal(self, item):
        if isinstance(item, str):
            return f"CAST(X'{item.encode().hex()}' AS STRING)"
        return super().literal(item)

    def run(self, script):
        from pyspark.errors import PySparkException

        try:
            self.connection.sql(script).collect()
        except PySparkException as error:
            raise Failed(str(error).strip().split("\n")[0]) from None


def client_for(request):
    """The client that a fixture's parameter names."""
    fixture = request.getfixturevalue
    if request.param == "postgres":
        return Psql(fixture("postgres"), fixture("postgres_url"))
    return Spark(fixture("spark")) if request.param == "spark" else DuckDB(fixture("con"))

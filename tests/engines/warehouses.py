"""One way to put a DuckDB table on any engine, and to read a view back."""

import tempfile
from dataclasses import dataclass

import duckdb

from armine_sql.templates import Sql


def copy_to_postgres(connection, table, relation):
    types = (str(kind).replace("DOUBLE", "FLOAT8") for kind in relation.types)
    columns = ", ".join(f'"{c}" {kind}' for c, kind in zip(relation.columns, types, strict=True))
    connection.execute(f"CREATE TABLE {table} ({columns})")
    with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
        for row in relation.fetchall():
            copy.write_row(row)
    connection.execute(f"ANALYZE {table}")


def copy_to_spark(session, table, relation):
    with tempfile.TemporaryDirectory() as folder:
        relation.write_parquet(file := f"{folder}/rows.parquet")
        session.read.parquet(file).write.saveAsTable(table)


def copy_to_duckdb(connection, table, relation):
    connection.from_arrow(relation.to_arrow_table()).create(table)


COPY = {"duckdb": copy_to_duckdb, "postgres": copy_to_postgres, "spark": copy_to_spark}


@dataclass
class Warehouse:
    """`con` is the engine under test. `local` has the same tables, in DuckDB."""

    dialect: str
    con: object
    local: duckdb.DuckDBPyConnection

    def store(self, table, select, *parameters):
        self.local.execute(f"CREATE TABLE {table} AS {select}", parameters)
        self.share(table)

    def share(self, table):
        COPY[self.dialect](self.con, table, self.local.table(table))


def read(result, view, columns="*", where="TRUE"):
    select = f"SELECT {columns} FROM {result.stored.view(view).text} WHERE {where}"
    return result.stored.engine.fetch(Sql(select))


def itemsets_of(result, view="itemsets", where="TRUE"):
    rows = read(result, view, "items, support_count", where)
    found = {tuple(items): count for items, count in rows}
    assert len(found) == len(rows)
    return found


def rules_of(result, where="TRUE"):
    counts = "support_count, antecedent_support_count, consequent_support_count"
    rows = read(result, "rules", f"antecedent, consequent, {counts}", where)
    found = {(tuple(left), tuple(right)): tuple(counts) for left, right, *counts in rows}
    assert len(found) == len(rows)
    return found

"""Spark: work tables are checkpoints on the executors, behind temporary views."""

import contextlib
import secrets
from collections.abc import Iterator
from itertools import islice
from types import SimpleNamespace
from typing import Any, Self

from py4j.protocol import Py4JError  # type: ignore[import-untyped]
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, types

from armine_sql.engines.base import BATCH_ROWS, Engine, Rows, Table, readings
from armine_sql.engines.publication import Publication
from armine_sql.engines.spark.catalog import Catalog
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.errors import EngineError, OptionError
from armine_sql.templates import Sql, name, sql

_SUBSTITUTION = "spark.sql.variable.substitute"  # ${x} in a user's name is not a variable
# Up to this size a table is kept in one partition, which spares its readers their shuffles.
_FEW_ROWS = 20_000


class SparkEngine(Engine):
    connection: SparkSession
    dialect: SparkDialect

    def __init__(self, session: SparkSession, *, owned: bool = False) -> None:
        super().__init__(session, owned=owned)
        self.dialect = SparkDialect(generation=secrets.token_hex(4))
        self._catalog = Catalog(self.execute, self.dialect)
        self._checkpoints: dict[str, DataFrame] = {}  # Spark Connect frees one that we let go of
        self._tag = secrets.token_hex(4)  # tells our jobs from another run's

    @classmethod
    def open(cls, url: str) -> Self:
        return cls(_connect(url), owned=True)

    def execute(self, statement: Sql) -> Rows:
        with self._session(), self._running(statement):
            return [tuple(row) for row in self.connection.sql(statement.text).collect()]

    def stream(self, select: Sql) -> Iterator[Rows]:
        with self._session(), self._running(None):
            rows = map(tuple, self.relation(select).toLocalIterator())
            while batch := list(islice(rows, BATCH_ROWS)):
                yield batch

    def append(self, table: Table, select: Sql) -> Table:
        both = sql("SELECT * FROM {t} UNION ALL SELECT * FROM ({s}) AS added", t=table, s=select)
        return Table(table.text, self._create(table, both))

    def register(self, step: str, frame: object) -> Sql:
        if not isinstance(frame, DataFrame):
            return super().register(step, frame)
        view = self._free_name(f"frame_{step}")
        with self._running(sql("-- {view} is the DataFrame", view=view)):
            frame.createOrReplaceTempView(self.dialect.native(view).text)
        self._work[view.text] = Table(view.text, None)
        return view

    def columns(self, select: Sql) -> dict[str, str]:
        fields = self.relation(select).schema.fields
        return {field.name: _type_name(field.dataType) for field in fields}

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            with contextlib.suppress(PySparkException):  # a name that Spark would not allow
                if self.connection.catalog.tableExists(self.dialect.quoted(*parts).text):
                    return name(*parts)
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        return self._catalog.objects(schema)

    def check_writable(self, schema: str) -> None:
        if not (schema.isascii() and schema.replace("_", "a").isalnum()):
            raise OptionError(f"--into {schema!r}: on Spark, use only letters, digits and _.")

    def publish(self, publication: Publication) -> None:
        try:
            self._catalog.publish(publication)
        finally:
            self.dialect.generation = secrets.token_hex(4)

    def relation(self, select: Sql) -> DataFrame:
        statement = self.dialect.native(select)
        with self._running(statement):
            frame = self.connection.sql(statement.text)
            frame.schema  # noqa: B018 (Spark Connect finds a fault only when it is asked something)
        return frame

    def close(self) -> None:
        if self._owned:
            self.connection.stop()

    def _begin_session(self, held: contextlib.ExitStack) -> None:
        with self._running(None):
            held.callback(self._substitute, self.connection.conf.get(_SUBSTITUTION))
            self.connection.conf.set(_SUBSTITUTION, "false")

    def _substitute(self, before: Any) -> None:
        with contextlib.suppress(EngineError), self._running(None):
            self.connection.conf.set(_SUBSTITUTION, before)

    def _listing(self, schema: str | None, *, defined: bool) -> Sql:
        texts = self._catalog.definitions(schema) if schema and defined else {}
        found = [(key, kind, texts.get(key, key)) for key, kind in self.objects(schema).items()]
        return self.dialect.render("catalog#objects", objects=found)

    def _create(self, table: Sql, select: Sql) -> int:
        """A checkpoint cuts the lineage, which would otherwise double with every pass."""
        statement = self.dialect.native(select)
        shown = sql("-- checkpoint as {table}\n{statement}", table=table, statement=statement)
        with self._running(shown), _active(self.connection):
            frame = self.connection.sql(statement.text).localCheckpoint(eager=False)
            rows = frame.count()
            _with_true_size(frame, rows).createOrReplaceTempView(self.dialect.native(table).text)
        self._checkpoints[table.text] = frame
        return rows

    def _discard(self, tables: list[Table]) -> None:
        for table in tables:
            self._checkpoints.pop(table.text, None)
            with self._running(None):
                self.connection.catalog.dropTempView(table.text.strip('"'))

    @contextlib.contextmanager
    def _running(self, statement: Sql | None) -> Iterator[None]:
        """Turn Spark's errors into ours, and on Ctrl-C cancel our jobs."""
        if statement:
            self._announce(statement)
        try:
            self.connection.addTag(self._tag)
            yield
        except KeyboardInterrupt:
            self.connection.interruptTag(self._tag)
            raise
        except (PySparkException, Py4JError) as error:
            raise EngineError(_explain(error), statement.text if statement else None) from error
        finally:
            self.connection.removeTag(self._tag)


def _connect(url: str) -> SparkSession:
    """Spark's messages quote the URL, token and all, so none is passed on."""
    from pyspark.sql.connect.session import SparkSession as RemoteSession

    try:
        session: Any = RemoteSession(url)
        policies = session.client.get_retry_policies()
        session.client.set_retry_policies([])  # or a wrong address takes ten minutes to fail
        session.conf.get("spark.sql.ansi.enabled")
        session.client.set_retry_policies(policies)
    except (PySparkException, ValueError):
        pass
    else:
        return session  # type: ignore[no-any-return]
    raise EngineError(
        "Could not connect to Spark. Check that the URL is sc://host:port/;token=..., "
        "and that a Spark Connect server runs there."
    )


def _with_true_size(checkpoint: DataFrame, rows: int) -> DataFrame:
    """A checkpoint keeps its plan's estimated size, which every join multiplies. That rules out
    broadcasts, and after some passes has millions of digits. A limit or a cache replaces it."""
    if rows <= _FEW_ROWS:
        return checkpoint.coalesce(1).limit(rows)
    checkpoint.cache().count()
    return checkpoint


@contextlib.contextmanager
def _active(session: SparkSession) -> Iterator[None]:
    """Spark Connect gives a checkpoint to the thread's active session, whichever made it."""
    slot = getattr(type(session), "_active_session", SimpleNamespace())
    before, slot.session = getattr(slot, "session", None), session
    try:
        yield
    finally:
        slot.session = before


def _type_name(kind: types.DataType) -> str:
    if isinstance(kind, types.ArrayType):
        return f"{_type_name(kind.elementType)}[]"
    if isinstance(kind, types.StringType | types.CharType | types.VarcharType):
        return "VARCHAR"
    return "INTEGER" if kind == types.IntegerType() else kind.simpleString().upper()


def _explain(error: Exception) -> str:
    """The first line, without the plan or the Java stack."""
    cause = str(getattr(error, "java_exception", error)).strip().split("\n")[0]
    cause = cause.split(" SQLSTATE")[0].rstrip(".;") + "."
    _, raised, text = cause.partition("[USER_RAISED_EXCEPTION] ")
    return text if raised else f"Spark: {cause}"

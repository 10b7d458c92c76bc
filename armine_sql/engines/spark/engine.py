"""Spark: work tables are temporary views, of checkpoints or, where those are barred, of tables."""

import contextlib
import re
import secrets
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any, Self

from pyspark.sql import DataFrame, SparkSession, types

from armine_sql.engines.base import Engine, Row, Rows, Table, readings
from armine_sql.engines.connecting import is_spark_frame
from armine_sql.engines.dialect import OWN_PREFIX, WORK_PREFIX
from armine_sql.engines.publication import Claim, Publication
from armine_sql.engines.spark.catalog import Catalog
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.engines.spark.session import Session, connect
from armine_sql.errors import EngineError, OptionError
from armine_sql.templates import Sql, name, sql, together

_AT_ONCE = 4
# A table is kept in one partition up to so many rows, and pairs within its lists.
_FEW_ROWS, _FEW_PAIRS = 200_000, 1_000_000
_RAW_LITERALS = "spark.sql.parser.escapedStringLiterals"
_ALWAYS = {
    _RAW_LITERALS: "false",  # our literals escape quotes with a backslash
    "spark.sql.variable.substitute": "false",  # ${x} in a user's name is not a variable
    "spark.sql.legacy.createHiveTableByDefault": "false",  # Spark 3.5 would write text files
    "spark.sql.analyzer.maxIterations": "300",  # the deepest statements come close to the usual 100
}
# With these, a statement that reads only such tables is one job of one task. Compiling it,
# and then its compiled code, would take longer than running it.
_IN_ONE_JOB = {
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.maxSinglePartitionBytes": str(2**63 - 1),
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.objectHashAggregate.sortBased.fallbackThreshold": str(_FEW_ROWS),
}


class SparkEngine(Engine):
    connection: SparkSession
    dialect: SparkDialect

    def __init__(self, session: SparkSession, *, owned: bool = False) -> None:
        super().__init__(session, owned=owned)
        self.dialect = SparkDialect(generation=secrets.token_hex(4))
        self._spark = Session(session)
        self._catalog = Catalog(self._execute_all, self.dialect)
        self._claim: Claim | None = None
        self._definitions: dict[str, str] = {}  # of the views, when the claim was last judged
        self._kept: dict[str, DataFrame] = {}  # Spark Connect frees a checkpoint that we let go of
        self._small: set[str] = set()
        self._numbers = count(1)

    @classmethod
    def open(cls, url: str) -> Self:
        return cls(connect(url), owned=True)

    def execute(self, statement: Sql) -> Rows:
        with self._running(statement):
            return self._collect(statement)

    def stream(self, select: Sql) -> Iterator[Row]:
        with self._running(statement := self.dialect.native(select)):
            yield from map(tuple, self.connection.sql(statement.text).toLocalIterator())

    def relation(self, select: Sql) -> DataFrame:
        with self._running(statement := self.dialect.native(select)):
            frame = self.connection.sql(statement.text)
            frame.schema  # noqa: B018 (Spark Connect finds a fault only when it is asked something)
        return frame

    def append(self, table: Table, select: Sql) -> Table:
        both = sql("SELECT * FROM {t} UNION ALL SELECT * FROM ({s}) AS added", t=table, s=select)
        return Table(table.text, self._create(table, both))

    def for_reuse(self, step: str, select: Sql) -> Sql:
        """Spark would plan the CTE anew for each reference, until the driver runs out of memory."""
        return together([self.build(step, select)]) if self._can_checkpoint else select

    def verbatim(self, text: str) -> Sql:
        if "\\" in text and str(self._spark.chosen(_RAW_LITERALS)).lower() == "true":
            raise OptionError(
                f"armine-sql turns {_RAW_LITERALS} off, which changes what the backslashes in "
                "your SQL mean. Turn it off in your session too, and double them."
            )
        return super().verbatim(text)

    def register(self, step: str, frame: Any) -> Sql:
        if not is_spark_frame(frame):
            return super().register(step, frame)
        view = self._free_name(f"frame_{step}")
        with self._running(sql("-- {view} is the DataFrame", view=view)):
            # Dropping a view uncaches any equal plan, so this one must differ from the user's.
            frame.where("'armine' IS NOT NULL").createOrReplaceTempView(_bare(view))
        self._work[view.text] = Table(view.text, None)
        return view

    def columns(self, select: Sql) -> dict[str, str]:
        return {field.name: _type_name(field.dataType) for field in self.relation(select).schema}

    def find_table(self, table: str) -> Sql | None:
        for parts in readings(table):
            # Spark allows only some names.
            with contextlib.suppress(EngineError), self._spark.running(None):
                if self.connection.catalog.tableExists(self.dialect.quoted(*parts).text):
                    return name(*parts)
        return None

    def objects(self, schema: str | None = None) -> dict[str, str]:
        return self._catalog.objects(schema)

    def check_writable(self, schema: str) -> None:
        if not (schema.isascii() and schema.replace("_", "a").isalnum()):
            raise OptionError(f"--into {schema!r}: on Spark, use only letters, digits and _.")
        self._catalog.prepare(schema)

    def publish(self, publication: Publication) -> None:
        with self._catalog.generation(publication), self._turn(publication.schema):
            assert self._claim  # judged again, since the schema may have changed during the mining
            previous = self._previous(self._claim)
            self._catalog.switch(replace(publication, previous=previous), self._definitions)

    def close(self) -> None:
        if self._owned:
            self.connection.stop()

    def _begin_session(self, held: contextlib.ExitStack) -> None:
        held.callback(self._spark.use_settings, {})

    def _turn(self, schema: str) -> contextlib.AbstractContextManager[None]:
        return self._catalog.turn(schema)

    def _previous(self, claim: Claim) -> dict[str, str]:
        self._claim, self._definitions = claim, self._catalog.definitions(claim.schema)
        return super()._previous(claim)

    def _listing(self, schema: str | None, *, defined: bool) -> Sql:
        # A definition can take Spark a second to parse, and only its mark is asked about.
        marks = {key: OWN_PREFIX * (OWN_PREFIX in text) for key, text in self._definitions.items()}
        found = [(key, kind, marks.get(key, key)) for key, kind in self.objects(schema).items()]
        return self.dialect.render("catalog#objects", objects=found)

    def _create(self, table: Sql, select: Sql) -> int:
        """A checkpoint cuts the lineage, which would otherwise double with every pass."""
        statement = self.dialect.native(select)
        shown = sql("-- stored as {table}\n{statement}", table=table, statement=statement)
        can_checkpoint = self._can_checkpoint
        with self._running(shown, statement), self._spark.active():
            frame = self.connection.sql(statement.text)
            frame = frame.toDF(*frame.columns)  # 3.5 cannot join checkpoints that share a column
            frame = frame.localCheckpoint(eager=False) if can_checkpoint else self._on_disk(frame)
            self._kept[table.text] = frame
            rows, pairs = _measured(frame)
            # A checkpoint keeps its plan's estimated size, which every join multiplies. That rules
            # out broadcasts, and after some passes has millions of digits. These replace it.
            self._small.discard(_bare(table))
            if rows <= _FEW_ROWS and pairs <= _FEW_PAIRS:
                frame = frame.coalesce(1).limit(rows)
                self._small.add(_bare(table))
            elif can_checkpoint:
                frame.cache().count()
            frame.createOrReplaceTempView(_bare(table))
        return rows

    @cached_property
    def _can_checkpoint(self) -> bool:
        with contextlib.suppress(EngineError), self._spark.running(None), self._spark.active():
            self.connection.range(0, 1, 1, 1).localCheckpoint(eager=False).cache().unpersist()
            return True
        return False

    def _on_disk(self, frame: DataFrame) -> DataFrame:
        """A table beside the results, or in the current schema, until the workspace ends."""
        bare = f"{WORK_PREFIX}{next(self._numbers)}__{self.dialect.generation}"
        table = self.dialect.quoted(*[self._claim.schema] if self._claim else [], bare)
        self._cleanup.callback(self.execute, sql("DROP TABLE IF EXISTS {table}", table=table))
        frame.write.saveAsTable(table.text)
        return self.connection.table(table.text)

    def _discard(self, tables: list[Table]) -> None:
        for table in tables:
            self._kept.pop(table.text, None)
            with self._spark.running(None):
                self.connection.catalog.dropTempView(_bare(table))

    def _execute_all(self, statements: Iterable[Sql]) -> list[Rows]:
        def run(statement: Sql) -> Rows:
            self._announce(statement)
            with self._spark.running(statement.text):
                return self._collect(statement)

        listed = list(statements)
        # The pool is outermost, so that Ctrl-C cancels its jobs before it waits for them.
        with ThreadPoolExecutor(_AT_ONCE) as pool, self._running(None, *listed):
            longest_first = sorted(listed, key=lambda one: -len(one.text))
            results = dict(zip(longest_first, pool.map(run, longest_first), strict=True))
        return [results[statement] for statement in listed]

    def _collect(self, statement: Sql) -> Rows:
        return [tuple(row) for row in self.connection.sql(statement.text).collect()]

    @contextlib.contextmanager
    def _running(self, shown: Sql | None, *statements: Sql) -> Iterator[None]:
        text = " ".join(one.text for one in statements or filter(None, [shown]))
        read = set(re.findall(rf"{WORK_PREFIX}\w+", text))
        with self._session(), self._spark.running(shown.text if shown else None):
            self._spark.use_settings(
                _ALWAYS | (_IN_ONE_JOB if read and read <= self._small else {})
            )
            if shown:
                self._announce(shown)
            yield


def _measured(frame: DataFrame) -> tuple[int, int]:
    """Its rows, and the pairs that the elements of each of its lists make."""
    lists = [f.name for f in frame.schema if isinstance(f.dataType, types.ArrayType)]
    squares = "".join(f" + pow(array_size(`{key.replace('`', '``')}`), 2)" for key in lists)
    rows, pairs = frame.selectExpr("count(*)", f"sum(0{squares}) / 2").collect()[0]
    return rows, pairs or 0


def _bare(table: Sql) -> str:
    return table.text.strip('"')


def _type_name(kind: types.DataType) -> str:
    if isinstance(kind, types.ArrayType):
        return f"{_type_name(kind.elementType)}[]"
    if isinstance(kind, types.StringType | types.CharType | types.VarcharType):
        return "VARCHAR"
    return "INTEGER" if kind == types.IntegerType() else kind.simpleString().upper()

"""What is particular to Spark: DataFrames, Spark Connect, executors and switching views."""

import os
import subprocess
import sys

import pytest

from armine_sql import EngineError, OptionError, SourceError, mine, open_result
from tests import oracle
from tests.conftest import ROOT
from tests.engines import servers
from tests.engines.warehouses import itemsets_of

LINES = "SELECT * FROM VALUES (1, 'a'), (1, 'b'), (2, 'a'), (2, 'b'), (3, 'a') AS lines (tid, item)"
FREQUENT = {("a",): 3, ("b",): 2, ("a", "b"): 2}


def tables(spark, schema="armine"):
    return {row.tableName for row in spark.sql(f"SHOW TABLES IN {schema}").collect()}


def test_a_data_frame_gives_data_frames_and_leaves_the_session_as_it_was(spark):
    settings = spark.conf.getAll
    result = mine(spark.sql(LINES), minsup=2)
    assert [row.antecedent for row in result.rules.filter("confidence = 1").collect()] == [["b"]]
    assert tables(spark, "default") == set()
    assert spark.conf.getAll == settings


def test_a_connect_url(spark):
    spark.sql(LINES).write.saveAsTable("orders")
    mine(servers.connect_url(spark), "orders", minsup=2).close()
    with open_result(servers.connect_url(spark)) as result:
        assert itemsets_of(result) == FREQUENT
        assert len(result.list_rules().fetchall()) == 2


def test_the_token_is_in_no_error(spark):
    with pytest.raises(EngineError, match="Could not connect") as caught:
        mine(servers.connect_url(spark) + "/;token=hunter2=;hunter2", minsup=1)
    assert "hunter2" not in str(caught.value)
    assert caught.value.__context__ is None


def test_a_failure_while_switching_switches_back(spark):
    result = mine(spark, query=LINES, minsup=2)
    spark.sql("CREATE VIEW on_top AS SELECT item FROM armine.items")
    before, failures = tables(spark), [EngineError("the catalog is away")]

    def fail_once(statement):
        if statement.startswith("CREATE OR REPLACE VIEW `armine`.`run`") and failures:
            raise failures.pop()

    with pytest.raises(EngineError, match="the catalog is away"):
        mine(spark, query=LINES, minsup=3, show_sql=fail_once)
    assert (tables(spark), itemsets_of(result)) == (before, FREQUENT)
    mine(spark, query=LINES, minsup=3)
    assert len(tables(spark)) == len(before)
    assert [tuple(row) for row in spark.table("on_top").collect()] == [("a",)]
    spark.sql("DROP VIEW on_top")


def test_refusals(spark):
    with pytest.raises(SourceError, match="Spark DataFrame"):
        mine(spark, [["a", "b"]], minsup=1)
    with pytest.raises(OptionError, match="executors"):
        mine(spark, query=LINES, minsup=1, memory_limit="1GB")
    with pytest.raises(OptionError, match="letters"):
        mine(spark, query=LINES, minsup=1, into="last week")
    with pytest.raises(EngineError, match=r"^Spark: .*`nothing` cannot be found[^\n]*$"):
        mine(spark, query="SELECT * FROM nothing", minsup=1)


ON_A_CLUSTER = """
import pathlib, sys
from armine_sql import mine
from armine_sql.engines.spark import engine
from tests import oracle
from tests.engines import servers, warehouses

engine._FEW_ROWS = 0  # keep every table spread over the executors
tuning = {"spark.sql.adaptive.coalescePartitions.enabled": "false"}
with servers.spark_session(pathlib.Path(sys.argv[1]), tuning) as session:
    baskets = oracle.random_baskets(7, 400, 6)
    lines = [f"({tid}, {item})" for tid, basket in enumerate(baskets) for item in basket]
    frame = session.sql(f"SELECT * FROM VALUES {', '.join(lines)} AS lines (tid, item)")
    result = mine(session, frame.repartition(4), minsup=8, max_len=3)
    print(sorted(warehouses.rules_of(result).items()))
"""


def test_work_crosses_processes(spark, tmp_path):
    """A process has one Spark context, so the cluster gets a process of its own."""
    done = subprocess.run(
        [sys.executable, "-c", ON_A_CLUSTER, str(tmp_path)],
        env=os.environ | {"ARMINE_TEST_SPARK": "local-cluster[2,1,1024]"},
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    expected = oracle.rules(oracle.itemsets(oracle.random_baskets(7, 400, 6), 8, max_len=3))
    assert done.stdout.splitlines()[-1] == str(sorted(expected.items()))

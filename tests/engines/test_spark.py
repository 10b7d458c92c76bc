"""What is particular to Spark: DataFrames, Spark Connect, executors and switching views."""

import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from armine_sql import EngineError, OptionError, ResultError, SourceError, mine, open_result
from tests import oracle
from tests.conftest import ROOT
from tests.engines import servers
from tests.engines.script_clients import Failed, Spark
from tests.engines.warehouses import itemsets_of

LINES = "SELECT * FROM VALUES (1, 'a'), (1, 'b'), (2, 'a'), (2, 'b'), (3, 'a') AS lines (tid, item)"
FREQUENT = {("a",): 3, ("b",): 2, ("a", "b"): 2}


def tables(spark, schema="armine"):
    return {row.tableName for row in spark.sql(f"SHOW TABLES IN {schema}").collect()}


def test_a_data_frame_gives_data_frames_and_leaves_the_session_as_it_was(spark):
    settings = spark.sql("SET").collect()
    result = mine(spark.sql(LINES), minsup=2)
    assert [row.antecedent for row in result.rules.filter("confidence = 1").collect()] == [["b"]]
    assert tables(spark, "default") == set()
    assert spark.sql("SET").collect() == settings


def test_a_data_frame_stays_cached(spark):
    frame = spark.sql(LINES).cache()
    try:
        with pytest.raises(SourceError, match="nope"):
            mine(frame, item="nope", minsup=2)
        assert frame.storageLevel.useMemory
    finally:
        frame.unpersist()


def test_a_session_whose_literals_take_no_escapes(spark):
    key = "spark.sql.parser.escapedStringLiterals"
    frame = spark.sql(r"SELECT 1 AS tid, explode(array('it\'s', 'a\\b', 'x')) AS item")
    spark.conf.set(key, "true")
    try:
        with pytest.raises(OptionError, match="backslashes in your SQL"):
            mine(frame, minsup=1, filter=r"item RLIKE '\w'")
        result = mine(frame, minsup=1, max_len=1, filter="item <> 'x'", exclude="a\\b")
        assert itemsets_of(result) == {("it's",): 1}
        assert result.stored.options["filter"] == "item <> 'x'"
        assert spark.conf.get(key) == "true"
    finally:
        spark.conf.unset(key)


def test_times_that_came_from_a_result_mean_the_same_in_any_zone(spark):
    query = """SELECT id AS tid, timestamp_seconds(id % 2 * 3600) AS shift,
        explode(array(timestamp_seconds(id % 4 * 3600), timestamp_seconds(90000 + id % 4))) AS item
        FROM range(4)"""
    spark.conf.set("spark.sql.session.timeZone", "Etc/GMT+2")
    try:
        result = mine(spark, query=query, by="shift", minsup=1, max_len=2)
        rule = result.rules.orderBy("antecedent").first()
        offers = result.recommend(rule.antecedent, segment=rule.shift).records()
        assert [(one["item"], one["rule_id"]) for one in offers] == [
            (*rule.consequent, rule.rule_id)
        ]
    finally:
        spark.conf.unset("spark.sql.session.timeZone")


@pytest.fixture
def command(tmp_path):
    """ARMINE_TEST_SPARK_CLIENT is the Python of an environment with only pyspark-client."""
    program = tmp_path / "program.py"  # pyspark-client fails under `python -c`
    program.write_text(
        f"import signal, sys; sys.path[0] = {str(ROOT)!r}; import armine_sql.cli\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler); armine_sql.cli.main()"
    )
    return [os.environ.get("ARMINE_TEST_SPARK_CLIENT", sys.executable), program]


def test_a_connect_url(spark, command):
    spark.sql(LINES).write.saveAsTable("orders")
    run = [*command, "run", servers.connect_url(spark), "--table", "orders", "--minsup", "2"]
    done = subprocess.run(run, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    with open_result(servers.connect_url(spark)) as result:
        assert itemsets_of(result) == FREQUENT
        assert len(result.list_rules().fetchall()) == 2


def test_ctrl_c_cancels_the_job(spark, command):
    def wait_for_jobs(wanted):
        deadline = time.monotonic() + 60
        while sleeps() != wanted:
            assert time.monotonic() < deadline
            time.sleep(0.2)

    def sleeps():
        threads = spark._jvm.org.apache.spark.util.Utils.getThreadDump()
        return any("CallMethodViaReflection" in str(one.stackTrace().html()) for one in threads)

    query = (
        "SELECT id AS tid, reflect('java.lang.Thread', 'sleep', id + 600000) AS item FROM range(1)"
    )
    run = [*command, "run", servers.connect_url(spark), "--query", query, "--minsup", "1"]
    with subprocess.Popen(run, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_for_jobs(True)
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    wait_for_jobs(False)
    assert tables(spark) == set()


def test_a_cluster_that_forbids_caching_and_settings(spark, monkeypatch):
    from pyspark.errors import PySparkException

    def forbidden(*arguments, **keywords):
        raise PySparkException("This is not supported here.")

    for method in ("cache", "persist", "localCheckpoint"):
        monkeypatch.setattr(type(spark.range(1)), method, forbidden)
    for method in ("get", "set", "unset"):
        monkeypatch.setattr(type(spark.conf), method, forbidden)
    assert itemsets_of(mine(spark, query=LINES, minsup=2, max_len=2)) == FREQUENT
    assert not [table for table in tables(spark) | tables(spark, "default") if "work" in table]


def test_one_state_of_the_source_and_a_run_that_overtakes_another(spark):
    spark.sql(LINES).write.saveAsTable("orders")

    def meanwhile(progress):
        if progress.stage == "Publishing":
            mine(spark, query="SELECT *, 1 AS site FROM orders", minsup=1, max_len=1, by="site")

    def write(statement):
        if statement.startswith('-- stored as "_armine_work_codes'):
            spark.sql("INSERT INTO orders VALUES (4, 'a'), (4, 'b')")

    result = mine(spark, "orders", minsup=2, max_len=2, show_sql=write, on_progress=meanwhile)
    assert (spark.table("orders").count(), itemsets_of(result)) == (7, FREQUENT)
    assert "segments" not in tables(spark)
    assert sum(table.startswith("_armine_rules__") for table in tables(spark)) == 1


def test_a_schema_in_which_another_run_is_publishing(spark, monkeypatch):
    monkeypatch.setattr("armine_sql.engines.spark.catalog.PATIENCE_SECONDS", 0)
    spark.sql("CREATE SCHEMA armine")
    spark.sql("CREATE VIEW armine._armine_turn AS SELECT 1")
    with pytest.raises(ResultError, match=r"DROP VIEW armine\._armine_turn"):
        mine(spark, query=LINES, minsup=2)
    with pytest.raises(Failed, match=r"DROP VIEW armine\._armine_turn"):
        Spark(spark).mine(query=LINES, minsup=2, max_len=1)
    assert tables(spark) == {"_armine_turn"}


def test_an_older_spark_is_refused_by_name():
    pytest.importorskip("pyspark")
    from armine_sql.engines.spark.engine import SparkEngine

    with pytest.raises(EngineError, match=r"Spark 3\.4\.1\. Use Spark 3\.5"):
        SparkEngine(SimpleNamespace(version="3.4.1"))


def test_the_token_is_in_no_error(spark):
    with pytest.raises(EngineError, match="Could not connect") as caught:
        mine(servers.connect_url(spark) + "/;token=hunter2=;hunter2", minsup=1)
    assert "hunter2" not in str(caught.value)
    assert caught.value.__context__ is None


def test_a_failure_while_switching_switches_back(spark):
    result = mine(spark, query=LINES, minsup=2)
    spark.sql("ALTER VIEW armine.items SET TBLPROPERTIES ('kept' = 'as grants are')")
    spark.sql("CREATE VIEW on_top AS SELECT item FROM armine.items")
    before, failures = tables(spark), [EngineError("the catalog is away")]

    def fail_once(statement):
        if statement.startswith("ALTER VIEW `armine`.`run`") and failures:
            raise failures.pop()

    with pytest.raises(EngineError, match="the catalog is away"):
        mine(spark, query=LINES, minsup=3, show_sql=fail_once)
    assert (tables(spark), itemsets_of(result)) == (before, FREQUENT)
    mine(spark, query=LINES, minsup=3)
    assert len(tables(spark)) == len(before)
    assert [tuple(row) for row in spark.table("on_top").collect()] == [("a",)]
    assert spark.sql("SHOW TBLPROPERTIES armine.items ('kept')").first().value == "as grants are"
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

"""PostgreSQL as a shared server: rights, readers, other runs, Ctrl-C and passwords."""

import signal
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from armine_sql import ArmineError, EngineError, OptionError, ResultError, mine, open_result

psycopg = pytest.importorskip("psycopg")

PAIRS = "SELECT antecedent, consequent FROM armine.pairs ORDER BY 1"


@pytest.fixture
def shop(postgres):
    postgres.execute(
        """CREATE TABLE transactions (tid int, item text);
        INSERT INTO transactions
        VALUES (1, 'a'), (1, 'b'), (2, 'a'), (2, 'b'), (3, 'a'), (3, 'c')"""
    )
    return postgres


def rows(connection, select):
    return connection.execute(select).fetchall()


def wait_until(connection, select):
    deadline = time.monotonic() + 120
    while not rows(connection, select)[0][0]:
        assert time.monotonic() < deadline, select
        time.sleep(0.05)


def test_select_on_the_source_and_create_on_the_target_are_enough(shop, guest):
    user = guest.info.user
    shop.execute(f"CREATE SCHEMA armine; REVOKE TEMP ON DATABASE {shop.info.dbname} FROM PUBLIC")
    with pytest.raises(EngineError, match=r"permission denied for table transactions.*GRANT"):
        mine(guest, minsup=2)
    shop.execute(f"GRANT SELECT ON transactions TO {user}")
    with pytest.raises(ResultError, match="GRANT CREATE"):
        mine(guest, minsup=2)
    shop.execute(f"GRANT USAGE, CREATE ON SCHEMA armine TO {user}")
    mine(guest, minsup=2)
    assert rows(guest, PAIRS) == [("a", "b"), ("b", "a")]
    assert rows(shop, "SELECT relname FROM pg_class WHERE relname ~ 'armine_(work|draft)'") == []
    with pytest.raises(ResultError, match="belong to another role"):
        mine(shop, minsup=2)


def test_grants_and_views_on_top_survive(shop, guest):
    mine(shop, minsup=2)
    shop.execute(
        f"""GRANT USAGE ON SCHEMA armine TO {guest.info.user};
        GRANT SELECT ON ALL TABLES IN SCHEMA armine TO {guest.info.user};
        CREATE VIEW strong AS SELECT antecedent_text FROM armine.rules WHERE confidence = 1"""
    )
    mine(shop, minsup=1)
    assert sorted(rows(shop, "SELECT * FROM strong")) == [("b",), ("c",)]
    mine(shop, query="SELECT *, upper(item) AS name FROM transactions", minsup=2, label="name")
    assert rows(shop, "SELECT * FROM strong") == [("B",)]
    guest.execute("SET default_transaction_read_only = on")
    assert len(open_result(guest).list_rules().fetchall()) == 2


def test_views_of_a_new_shape_keep_exactly_their_grants(shop, guest):
    user = guest.info.user
    mine(shop, minsup=2)
    shop.execute(
        f"""GRANT USAGE ON SCHEMA armine TO {user};
        GRANT SELECT ON armine.pairs TO {user}; GRANT SELECT (item) ON armine.items TO {user};
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {user}"""
    )
    mine(shop, query="SELECT tid, ascii(item) AS item FROM transactions", minsup=2)
    assert rows(guest, PAIRS) == [(97, 98), (98, 97)]
    assert sorted(rows(guest, "SELECT item FROM armine.items")) == [(97,), (98,)]
    for closed in ("items", "rules", "_armine_itemsets"):
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            guest.execute(f"SELECT * FROM armine.{closed}")


def test_a_run_that_would_break_a_view_on_top_changes_nothing(shop):
    mine(shop, minsup=2)
    shop.execute("CREATE VIEW mine AS SELECT item FROM armine.items")
    as_numbers, stages = "SELECT tid, ascii(item) AS item FROM transactions", []
    with pytest.raises(EngineError, match=r"view mine depends on.*unchanged"):
        mine(shop, query=as_numbers, minsup=1, on_progress=stages.append)
    assert [(one.stage, one.outcome) for one in stages] == [("Reading baskets", None)]
    assert rows(shop, PAIRS) == [("a", "b"), ("b", "a")]


@pytest.mark.parametrize(
    "options", [{"minsup": 1}, {"top": 9}, {"minsup": 1, "condensed": True, "consequent": "*"}]
)
def test_only_a_run_with_a_view_on_top_is_rehearsed_and_that_leaves_no_trace(shop, options):
    def times_published():
        statements = []
        mine(shop, show_sql=statements.append, **options)
        return sum(statement.startswith("DO $publish") for statement in statements)

    mine(shop, minsup=2)
    assert times_published() == 1
    expected = rows(shop, PAIRS)
    shop.execute("CREATE VIEW mine AS SELECT item FROM armine.items")
    assert times_published() == 2
    assert rows(shop, PAIRS) == expected != []


def test_a_reader_in_a_transaction_neither_blocks_a_run_nor_sees_half_of_it(shop, postgres_url):
    mine(shop, minsup=2)
    shop.execute("SET lock_timeout = '20s'")
    with psycopg.connect(postgres_url) as reader:
        reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        assert len(rows(reader, PAIRS)) == 2
        mine(shop, minsup=1)
        assert rows(reader, "SELECT count(*) FROM armine.items") == [(2,)]
        reader.commit()
        assert len(rows(reader, PAIRS)) == 4


def test_runs_at_once_do_not_collide(shop, postgres_url):
    def run(minsup, into):
        mine(postgres_url, minsup=minsup, into=into).close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(run, [1, 2, 1], ["armine", "armine", "Other's"]))
    state = "SELECT min_count, (SELECT count(*) FROM {0}.rules) FROM {0}.run"
    assert rows(shop, state.format("armine")) in ([(1, 4)], [(2, 2)])
    assert rows(shop, state.format('"Other\'s"')) == [(1, 4)]


def test_the_callers_connection_is_left_as_it_was(shop, postgres_url):
    state = """SELECT current_setting('work_mem'), current_setting('enable_nestloop'),
        (SELECT count(*) FROM pg_class WHERE relpersistence = 't'),
        (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid())"""
    before = rows(shop, state)
    with psycopg.connect(postgres_url, row_factory=psycopg.rows.dict_row) as connection:
        result = mine(connection, minsup=2)
        assert result.rules.filter("confidence = 1").df()["antecedent"].tolist() == [["b"]]
        ordered = result.pairs.order("confidence").limit(1).select("antecedent")
        assert (list(ordered), len(ordered)) == ([("a",)], 1)
        assert not connection.autocommit
        assert connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
        assert (
            connection.cursor(row_factory=psycopg.rows.tuple_row).execute(state).fetchall()
            == before
        )


def test_it_joins_an_open_transaction_and_errors_leave_that_usable(shop):
    with shop.transaction(force_rollback=True):
        shop.execute("DELETE FROM transactions WHERE tid = 1")
        with pytest.raises(EngineError, match="division by zero"):
            mine(shop, minsup=1, filter="1 / (tid - 3) = 0")
        assert mine(shop, minsup=1).run.select("baskets").fetchall() == [(2,)]
    assert rows(shop, "SELECT to_regnamespace('armine')") == [(None,)]


def test_ctrl_c_cancels_the_query_on_the_server(shop, postgres_url):
    sleeping = """SELECT count(*) {} FROM pg_stat_activity
        WHERE wait_event = 'PgSleep' AND datname = current_database()"""
    start = "import signal; signal.signal(2, signal.default_int_handler); import armine_sql.cli"
    command = [sys.executable, "-c", f"{start}; armine_sql.cli.main()", "run", postgres_url]
    command += ["--minsup", "1", "--filter", "pg_sleep(600) IS NOT NULL"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            wait_until(shop, sleeping.format("> 0"))
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130
    wait_until(shop, sleeping.format("= 0"))


def test_the_password_is_in_no_output_and_no_view(shop, postgres_url):
    command = [sys.executable, "-c", "import armine_sql.cli; armine_sql.cli.main()"]
    command += ["run", postgres_url, "--minsup", "2", "--show-sql"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    everything = done.stdout + done.stderr + str(rows(shop, "SELECT * FROM armine._armine_run"))
    assert "CREATE TEMP TABLE" in everything
    assert urlsplit(postgres_url).password not in everything


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://nobody:hunter2@{}/postgres",
        "postgresql://nobody:hunter2%zz@{}/postgres",
        "postgresql://nobody:x@127.0.0.1:hunter2@{}/postgres",
        "postgresql://127.0.0.1:hunter2/x@{}/postgres",
        "postgresql://nobody:hunter2@[{}/postgres",
        "postgresql://{}/postgres?user=nobody&password=x&hunter2",
        "postgresql+psycopg://nobody:hunter2@{}/postgres",
    ],
)
def test_the_password_is_in_no_error(postgres_server, url):
    with pytest.raises(ArmineError, match="URL") as caught:
        mine(url.format(postgres_server.address), minsup=1)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_items_keep_their_type_and_a_column_of_lists_is_baskets(postgres):
    postgres.execute(
        """CREATE SCHEMA "Sales"; CREATE TYPE fruit AS ENUM ('pear', 'fig');
        CREATE TABLE "Sales"."Order Lines" AS SELECT 1 AS tid, CAST(item AS fruit),
            CAST(md5(item) AS uuid) AS sku, ARRAY[item, 'bag'] AS bought
        FROM unnest(ARRAY['pear', 'fig']) AS item"""
    )
    for item, kind in (("item", "fruit"), ("sku", "uuid"), ("bought", "text")):
        result = mine(postgres, "sales.order lines", item=item, minsup=1, into=item)
        assert result.pairs.select("DISTINCT pg_typeof(antecedent)::text").fetchall() == [(kind,)]
    assert rows(postgres, "SELECT items::text FROM item.itemsets WHERE size = 2") == [
        ("{fig,pear}",)
    ]


@pytest.mark.parametrize(
    ("options", "advice"), [({"threads": 2}, "work_mem"), ({"save": "kept.duckdb"}, "--into")]
)
def test_options_for_duckdb_are_refused(shop, options, advice):
    with pytest.raises(OptionError, match=advice):
        mine(shop, minsup=1, **options)

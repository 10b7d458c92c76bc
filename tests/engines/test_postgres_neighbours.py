"""PostgreSQL among others: a pooler, replication, row security, and people who write meanwhile."""

import shutil
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from armine_sql import ArmineError, EngineError, ResultError, mine, open_result, preview, script
from tests import oracle
from tests.engines import servers
from tests.engines.script_clients import Client
from tests.engines.warehouses import itemsets_of

psycopg = pytest.importorskip("psycopg")

BASKETS = oracle.random_baskets(1, 90, items=6)
FREQUENT = oracle.itemsets(BASKETS, 5, max_len=2)
SMALL = {"minsup": 5, "max_len": 2}
AS_TEXT = "SELECT tid, CAST(item AS text) AS item, CAST(shop AS text) AS shop FROM transactions"
STATE = """SELECT
    (SELECT array_agg((name, setting, source)::text ORDER BY name) FROM pg_settings
        WHERE name !~ '^(application_name|transaction_|plpgsql[.])'),
    (SELECT count(*) FROM pg_class WHERE relnamespace = pg_my_temp_schema()),
    (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
    (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_cursors)"""


@pytest.fixture
def shop(postgres):
    Client(postgres).store(BASKETS)
    return postgres


@pytest.fixture(params=["live", "script"])
def run(request):
    """Either way to mine. A refusal is a `Refusal`."""
    if request.param == "live":
        return mine
    return lambda connection, **options: connection.execute(script("postgres", **options))


Refusal = (ArmineError, psycopg.errors.RaiseException)


def rows(connection, select):
    return connection.execute(select, prepare=False).fetchall()


def never_mines(progress):
    assert not progress.stage.startswith("Pass")


def test_through_a_pooler_whose_other_client_notices_nothing(shop, postgres_url, tmp_path):
    done = threading.Event()

    def watch(other):
        states = []
        while not done.wait(0.01):
            states.append(rows(other, STATE))
        return states + [rows(other, STATE) for _ in range(4)]

    with (
        servers.pooler(postgres_url) as url,
        psycopg.connect(url, autocommit=True) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        before, watching = rows(other, STATE), pool.submit(watch, other)
        try:
            with pytest.raises(EngineError, match="division by zero"):
                mine(url, filter="1 / (tid - 3) = 0", **SMALL)
            for _ in range(2):
                with mine(url, **SMALL) as result:
                    assert itemsets_of(result) == FREQUENT
                    assert result.recommend([1]).fetchall()
                    result.export(tmp_path / "rules.csv")
                    (tmp_path / "rules.csv").unlink()
            assert preview(url, minsup=[5]).estimates
            with psycopg.connect(url, autocommit=True) as client:
                client.execute(script("postgres", **SMALL))
        finally:
            done.set()
        states = watching.result()
    assert len(states) > 10
    assert all(state == before for state in states)


def test_settings_are_as_they_were_within_and_after_a_transaction(shop, run):
    shop.execute("SET extra_float_digits = 2")
    outside = rows(shop, STATE)
    run(shop, **SMALL)
    assert rows(shop, STATE) == outside
    with shop.transaction():
        shop.execute("SET LOCAL default_statistics_target = 7")
        inside = rows(shop, STATE)[0][0]
        run(shop, **SMALL)
        assert rows(shop, STATE)[0][0] == inside
    assert rows(shop, STATE) == outside


def test_each_run_raises_work_mem_unless_someone_chose_it(shop):
    def work_mem():
        query = "SELECT 1 AS tid, current_setting('work_mem') AS item"
        return list(mine(shop, query=query, minsup=1).items.select("item"))

    with shop.transaction():
        assert work_mem() == work_mem() == [("256MB",)]
    assert work_mem() == [("256MB",)]
    shop.execute("SET work_mem = '4MB'")
    assert work_mem() == [("4MB",)]


def test_a_publication_for_all_tables(shop, run, postgres_server):
    run(shop, minsup=30, max_len=2)
    shop.execute("ALTER TABLE armine._armine_rules REPLICA IDENTITY DEFAULT")  # as 0.1.0 left it
    admin = postgres_server.connection.info
    with psycopg.connect(admin.dsn, password=admin.password, dbname=shop.info.dbname) as root:
        root.execute("CREATE PUBLICATION everything FOR ALL TABLES")
    for into in ("armine", "fresh", "fresh"):
        run(shop, into=into, **SMALL)
        assert itemsets_of(open_result(shop, into)) == FREQUENT


@pytest.mark.parametrize(
    ("attached", "named"),
    [
        ("CREATE PUBLICATION some_tables FOR TABLE armine._armine_itemsets", "some_tables"),
        (
            """CREATE TRIGGER audit BEFORE UPDATE ON armine._armine_itemsets
            FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()""",
            "trigger audit",
        ),
        (
            "CREATE FUNCTION f() RETURNS SETOF armine.rules LANGUAGE sql AS 'TABLE armine.rules'",
            "function f",
        ),
    ],
)
def test_what_new_columns_would_drop_stops_the_run_before_the_mining(shop, attached, named):
    mine(shop, **SMALL)
    shop.execute(attached)
    mine(shop, **SMALL)
    with pytest.raises(EngineError, match=named):
        mine(shop, query=AS_TEXT, on_progress=never_mines, **SMALL)
    assert itemsets_of(open_result(shop)) == FREQUENT


def test_a_view_that_another_role_owns_stops_the_run_before_the_mining(
    shop, guest, postgres_server
):
    mine(shop, **SMALL)
    admin = postgres_server.connection.info
    with psycopg.connect(admin.dsn, password=admin.password, dbname=shop.info.dbname) as root:
        root.execute(f"ALTER VIEW armine.rules OWNER TO {guest.info.user}")
    with pytest.raises(EngineError, match="Run as its owner"):
        mine(shop, query=AS_TEXT, on_progress=never_mines, **SMALL)


def test_a_foreign_key_would_lose_its_rows_and_is_refused(shop, run):
    run(shop, **SMALL)
    shop.execute(
        """ALTER TABLE armine._armine_items ADD UNIQUE (item);
        CREATE TABLE notes (item int REFERENCES armine._armine_items (item) ON DELETE CASCADE);
        INSERT INTO notes VALUES (1)"""
    )
    with pytest.raises(Refusal, match="foreign key notes_item_fkey of notes"):
        run(shop, **SMALL)
    assert rows(shop, "TABLE notes") == [(1,)]


def test_a_view_that_was_redefined_to_show_less_is_not_put_back(shop, run):
    run(shop, **SMALL)
    [(definition,)] = rows(shop, "SELECT rtrim(pg_get_viewdef('armine.rules'), ';')")
    shop.execute(f"CREATE OR REPLACE VIEW armine.rules AS SELECT * FROM ({definition}) r LIMIT 1")
    with pytest.raises(Refusal, match=r"armine\.rules was not made by armine-sql"):
        run(shop, **SMALL)
    assert rows(shop, "SELECT count(*) FROM armine.rules") == [(1,)]
    shop.execute("DROP VIEW armine.rules")
    run(shop, **SMALL)
    assert rows(shop, "SELECT count(*) > 1 FROM armine.rules") == [(True,)]


@pytest.mark.skipif(not shutil.which("pg_dump"), reason="PostgreSQL's clients are not installed")
def test_results_that_were_dumped_and_restored_are_still_replaced(
    shop, postgres_url, postgres_server
):
    mine(shop, minsup=30)
    dump = subprocess.run(["pg_dump", "-O", postgres_url], capture_output=True, check=True).stdout
    url = postgres_server.new_database()
    subprocess.run(["psql", "-q", url], input=dump, capture_output=True, check=True)
    with mine(url, **SMALL) as result:
        assert itemsets_of(result) == FREQUENT


def test_a_rehearsal_of_a_narrowed_run_waits_for_no_reader(shop, postgres_url):
    shop.execute("INSERT INTO transactions (tid, item) SELECT generate_series(900, 910), 77")
    options = SMALL | {"contains": "1"}
    mine(shop, **options)
    shop.execute("CREATE VIEW mine AS SELECT * FROM armine.rules; SET lock_timeout = '5s'")
    with psycopg.connect(postgres_url) as reader:
        before = rows(reader, "SELECT count(*) FROM armine.rules")
        assert mine(shop, **options).stored.layout.narrowed
        assert rows(reader, "SELECT count(*) FROM mine") == before


def test_a_source_whose_rows_are_all_hidden_says_so(shop):
    shop.execute("ALTER TABLE transactions ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY")
    with pytest.raises(ArmineError, match="no rows, or none that you may see"):
        mine(shop, **SMALL)


def restrict(shop, user):
    """The user may read every view, and sees the itemsets of one shop only."""
    for (view,) in rows(shop, "SELECT name FROM armine._armine_objects WHERE kind = 'view'"):
        shop.execute(f"ALTER VIEW armine.{view} SET (security_invoker, security_barrier)")
    shop.execute(
        f"""GRANT USAGE ON SCHEMA armine TO {user};
        GRANT SELECT ON ALL TABLES IN SCHEMA armine TO {user};
        ALTER TABLE armine._armine_segments ENABLE ROW LEVEL SECURITY;
        ALTER TABLE armine._armine_itemsets ENABLE ROW LEVEL SECURITY;
        CREATE POLICY everyone ON armine._armine_segments USING (TRUE);
        CREATE POLICY "own shop" ON armine._armine_segments AS RESTRICTIVE FOR SELECT TO {user}
            USING (CAST(segment AS text) = '1');
        CREATE POLICY by_segment ON armine._armine_itemsets
            USING (segment_id IN (SELECT segment_id FROM armine._armine_segments))"""
    )


@pytest.mark.parametrize("change", [{}, {"label": "price"}, {"value": "price"}, {"query": AS_TEXT}])
def test_row_security_holds_through_a_change_of_columns(shop, guest, run, change):
    seen = "SELECT DISTINCT CAST(shop AS text) FROM armine.itemsets"
    options = "SELECT relname, reloptions @> '{security_invoker=true,security_barrier=true}' "
    options += "FROM pg_class WHERE relnamespace = 'armine'::regnamespace AND relkind = 'v'"
    run(shop, by="shop", **SMALL)
    restrict(shop, guest.info.user)
    assert rows(guest, seen) == [("1",)]
    run(shop, by="shop", **SMALL, **change)
    assert (rows(guest, seen), len(rows(shop, seen))) == ([("1",)], 3)
    assert rows(guest, "SELECT count(DISTINCT segment_id) FROM armine._armine_itemsets") == [(1,)]
    assert all(is_kept for _, is_kept in rows(shop, options))


def test_a_policy_that_no_longer_fits_stops_the_run(shop):
    mine(shop, **SMALL)
    shop.execute("CREATE POLICY low ON armine._armine_items USING (item < 3)")
    stages = []
    with pytest.raises(EngineError, match=r"^The row policy low ON armine._armine_items does not"):
        mine(shop, query=AS_TEXT, on_progress=stages.append, **SMALL)
    assert [one.stage for one in stages] == ["Reading baskets"]
    assert itemsets_of(open_result(shop)) == FREQUENT


@pytest.mark.parametrize(
    "options",
    [
        {"minsup": 5, "by": "shop", "value": "price", "label": "price", "customer": "tid"},
        {"minsup": 5, "taxonomy": "kinds", "filter": "tid > 50", "max_basket": 4},
        {"minsup": 5, "across": "shop", "exclude": 1},
        {"top": 3, "significant": True},
    ],
)
def test_a_rehearsal_changes_no_result(shop, options):
    shop.execute("CREATE TABLE kinds AS SELECT 1 AS child, 100 AS parent")
    mine(shop, max_len=2, **options)
    expected = rows(shop, "SELECT * FROM armine.rules ORDER BY rule_id")
    shop.execute("CREATE VIEW on_top AS SELECT * FROM armine.rules")
    mine(shop, max_len=2, **options)
    assert rows(shop, "SELECT * FROM on_top ORDER BY rule_id") == expected


def test_forced_row_security_would_keep_old_rows_and_is_refused(shop, run):
    run(shop, **SMALL)
    shop.execute(
        "ALTER TABLE armine._armine_rules ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY"
    )
    with pytest.raises(Refusal, match="NO FORCE"):
        run(shop, **SMALL)


def test_a_new_view_has_the_grants_that_all_the_others_have(shop, guest, run):
    user = guest.info.user
    for into in ("every", "most"):
        run(shop, into=into, **SMALL)
        shop.execute(f"GRANT SELECT ON ALL TABLES IN SCHEMA {into} TO {user}")
    shop.execute(
        f"""REVOKE SELECT ON most.run FROM {user}; ALTER VIEW every.rules SET (security_invoker);
        ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO {user}"""
    )
    for into in ("every", "most"):
        run(shop, into=into, by="shop", **SMALL)
    new = f"""SELECT has_table_privilege('{user}', oid, 'SELECT'), reloptions FROM pg_class
        WHERE relname = 'segments' ORDER BY relnamespace::regnamespace::text"""
    assert rows(shop, new) == [(True, ["security_invoker=true"]), (False, None)]


@pytest.mark.parametrize("in_transaction", [False, True])
def test_counts_are_of_one_state_though_a_writer_commits_all_along(
    shop, postgres_url, in_transaction
):
    def write(statement):
        shop.execute(
            """INSERT INTO transactions (tid, item)
            SELECT (SELECT max(tid) + 1 FROM transactions), unnest(ARRAY[0, 1])"""
        )

    with psycopg.connect(postgres_url) as miner:
        if in_transaction:
            miner.execute("SELECT 1")
        result = mine(miner, show_sql=write, **SMALL)
        added = result.run.select("baskets").fetchall()[0][0] - len(BASKETS)
        assert added > 0
        assert itemsets_of(result) == oracle.itemsets([*BASKETS, *[[0, 1]] * added], 5, max_len=2)


@pytest.mark.parametrize(("into", "advice"), [("é" * 32, "at most 63 bytes"), ("pg_x", "pg_ for")])
def test_a_name_that_the_server_would_cut_or_reject_is_refused(shop, run, into, advice):
    mine(shop, into="é" * 31, **SMALL)
    with pytest.raises(Refusal, match=advice):
        run(shop, into=into, minsup=30, max_len=1)
    with pytest.raises(ResultError):
        open_result(shop, into)
    assert itemsets_of(open_result(shop, "é" * 31)) == FREQUENT


@pytest.mark.parametrize("is_first", [True, False])
def test_a_snapshot_from_before_another_run_is_refused_at_once(shop, postgres_url, is_first):
    if not is_first:
        mine(shop, **SMALL)
    with psycopg.connect(postgres_url) as late:
        late.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        late.execute("SELECT 1")
        mine(shop, minsup=30)
        with pytest.raises(ArmineError, match="after your transaction began"):
            mine(late, on_progress=never_mines, **SMALL)
        late.rollback()
        late.execute("SELECT 1")
        assert itemsets_of(mine(late, **SMALL)) == FREQUENT


def test_runs_take_turns_where_repeatable_read_is_the_default(shop, postgres_url):
    shop.execute("ALTER ROLE CURRENT_USER SET default_transaction_isolation = 'repeatable read'")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: mine(postgres_url, **SMALL).close(), range(2)))
    assert itemsets_of(open_result(shop)) == FREQUENT


@pytest.mark.parametrize(("server", "client"), [("SQL_ASCII", "SQL_ASCII"), ("UTF8", "LATIN1")])
def test_any_encoding_of_the_connection(postgres_server, server, client):
    options = f"ENCODING {server} LOCALE_PROVIDER libc LOCALE 'C' TEMPLATE template0"
    with psycopg.connect(postgres_server.new_database(options), client_encoding=client) as con:
        query = "SELECT 1 AS tid, unnest(ARRAY['é', '牛']) AS item"
        for _ in ("on its own", "in a transaction"):
            found = itemsets_of(mine(con, query=query, minsup=1))
            assert found == {("é",): 1, ("牛",): 1, ("é", "牛"): 1}
            assert con.info.parameter_status("client_encoding") == client
            con.execute("SELECT 1")

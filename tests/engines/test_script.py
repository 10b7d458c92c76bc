"""Exported scripts, run by each engine's own client, against the oracle and a live run."""

import csv
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from math import ceil

import pytest

import armine_sql
from tests import oracle
from tests.engines.script_clients import DuckDB, Failed, Psql, client_for
from tests.engines.warehouses import itemsets_of, rules_of

WORDS = ["Zebra", "apple", "Apple", "007", "7", "it's", "a\\b; --", "$run$ ${x} :v", "Ünï"]
BASKETS = [[WORDS[item] for item in basket] for basket in oracle.random_baskets(3, 60)]
OTHER_BASKETS = [[WORDS[item] for item in basket] for basket in oracle.random_baskets(9, 25)]
SMALL = {"minsup": 5, "max_len": 2}
# What differs between any two runs.
UNSTABLE = {"seconds", "started", "options", "counting"}


@pytest.fixture(params=["duckdb", "postgres", "spark"])
def client(request):
    return client_for(request)


@pytest.fixture(params=["duckdb", "postgres"])
def quick_client(request):
    """For what does not depend on the dialect, and would take Spark many seconds."""
    return client_for(request)


def itemsets(client, view="itemsets"):
    return itemsets_of(armine_sql.open_result(client.connection), view)


def rules(client):
    return rules_of(armine_sql.open_result(client.connection))


def work_tables(client):
    return [table for table in client.tables() if table.startswith("_armine_work")]


def contents(client, schema):
    """Each view's columns and rows."""
    found = {}
    for (view,) in client.rows(f"SELECT name FROM {schema}._armine_objects WHERE kind = 'view'"):
        columns = client.columns(f"{schema}.{view}")
        places = [place for place, (column, _) in enumerate(columns) if column not in UNSTABLE]
        rows = client.rows(f"SELECT * FROM {schema}.{view}")
        found[view] = columns, sorted([shown(row[place]) for place in places] for row in rows)
    return found


def shown(value):
    return f"{value:.9g}" if isinstance(value, float) else repr(value)


def test_agrees_with_the_oracle_and_again_on_fresh_data(client):
    script = armine_sql.script(client.dialect, minsup="28%", minconf="75%", max_len=4)
    for baskets in (BASKETS, OTHER_BASKETS):
        client.store(baskets)
        client.run(script)
        min_count = ceil(Fraction(28, 100) * len(baskets))
        frequent = oracle.itemsets(baskets, min_count, max_len=4)
        assert max(map(len, frequent)) >= 3
        assert client.rows("SELECT baskets, min_count FROM armine.run") == [
            (len(baskets), min_count)
        ]
        assert itemsets(client) == frequent
        assert rules(client) == oracle.rules(frequent, "0.75")
    assert not work_tables(client)
    assert sum(table.startswith("_armine_rules") for table in client.tables()) == 1
    assert itemsets(client, "closed_itemsets") == oracle.closed(frequent)
    assert itemsets(client, "maximal_itemsets") == oracle.maximal(frequent)
    assert itemsets(client, "generator_itemsets") == oracle.generators(frequent, len(baskets))


def check_same_as_live(client, baskets, options):
    client.store(baskets)
    client.mine(**options)
    armine_sql.mine(client.connection, tid="tid", item="item", into="live", **options)
    expected = contents(client, "live")
    assert len(expected) >= 13
    assert contents(client, "armine") == expected


def test_every_view_is_as_after_a_live_run(client):
    options = {"by": "shop", "value": "price * 2", "label": "price", "min_count": 3}
    options |= {"customer": "buyer"}
    check_same_as_live(client, BASKETS, {"minsup": 0.2, "max_len": 3, **options})


@pytest.mark.parametrize(
    "options",
    [
        {"max_len": 1},
        {"max_len": 7, "minsup": 20},
        {"minsup": 1000},
        {"rules": False},
        {"counting": "join"},
        {"counting": "bitmap", "max_len": 4},
        {"filter": "price > 0 -- not the free ones", "max_basket": 5, "max_consequent": 1},
        {"exclude": [4], "across": "price", "minsup": 1},
    ],
    ids=lambda options: "-".join(options),
)
def test_options_mean_what_they_do_in_a_live_run(quick_client, options):
    baskets = oracle.random_baskets(5, 40)
    check_same_as_live(quick_client, baskets, {"minsup": 4, "max_len": 3} | options)


def test_condensed(client):
    baskets = [
        [*basket, 8] if 0 in basket else basket for basket in oracle.random_baskets(6, 60, 3)
    ]
    client.store(baskets)
    client.mine(minsup=4, max_len=4, condensed=True)
    frequent = oracle.itemsets(baskets, 4)
    assert itemsets(client, "closed_itemsets") == oracle.closed(frequent) != frequent
    assert itemsets(client, "generator_itemsets") == oracle.generators(frequent, len(baskets))


@pytest.mark.parametrize("giants", [1, 2, 3, 5])
def test_giant_baskets_count_like_any_other(con, monkeypatch, giants):
    monkeypatch.setattr("armine_sql.mining.counting.giants.LONGEST_SLICED", 8)
    baskets = oracle.random_baskets(5, 20) + [list(range(9 + n // 2)) for n in range(giants)]
    client = DuckDB(con)
    client.store(baskets)
    client.mine(minsup=4, max_len=10)
    assert itemsets(client) == oracle.itemsets(baskets, 4)


@pytest.mark.parametrize(
    ("items", "more"),
    [(20_000, "UNION ALL SELECT -1, n FROM range(20000) AS t (n)"), (200_000, "")],
    ids=["a giant basket", "a long catalogue"],
)
def test_a_script_keeps_within_a_small_memory(con, items, more):
    con.execute(f"""SET threads = 2; SET memory_limit = '250MB'; SET max_temp_directory_size = '0B';
        CREATE TABLE transactions AS
        SELECT n AS tid, unnest([n, (n + 1) % {items}]) AS item FROM range({items}) AS t (n)
        UNION ALL SELECT -2 - n, unnest([0, 5, 9]) FROM range(2) AS t (n) {more}""")
    DuckDB(con).mine(minsup=3 if more else 2, max_len=3)
    found = con.sql("SELECT items FROM armine.itemsets WHERE size > 1 ORDER BY ALL").fetchall()
    assert found == [([0, 5],), ([0, 5, 9],), ([0, 9],), ([5, 9],)]


def test_templates_choose_rules(quick_client):
    quick_client.store(BASKETS)
    patterns = {"antecedent": ["*pple", "*7"], "consequent": WORDS[5:], "contains": ["apple"]}
    quick_client.mine(minsup=2, max_len=3, **patterns)
    expected = {
        (left, right): counts
        for (left, right), counts in oracle.rules(oracle.itemsets(BASKETS, 2, 3)).items()
        if set(left) <= set(WORDS[1:5]) and set(right) <= set(WORDS[5:]) and "apple" in left
    }
    assert expected
    assert rules(quick_client) == expected


def store_taxonomy(client, edges):
    rows = ", ".join(f"({client.literal(a)}, {client.literal(b)})" for a, b in edges)
    client.execute("DROP TABLE IF EXISTS kinds")
    client.execute(f"CREATE TABLE kinds AS SELECT * FROM (VALUES {rows}) AS v (child, parent)")


def test_a_taxonomy_of_another_type_than_the_items(client, deep_views):
    baskets = oracle.random_baskets(8, 60, items=4)
    above = {"0": {"low", "all"}, "1": {"low", "all"}, "2": {"all"}, "low": {"all"}}
    client.store(baskets)
    store_taxonomy(client, [("0", "low"), ("1", "low"), ("2", "all"), ("low", "all")])
    client.mine(minsup=4, max_len=3, taxonomy="kinds")
    sold = [set(map(str, basket)) for basket in baskets]
    extended = [basket.union(*(above.get(item, ()) for item in basket)) for basket in sold]
    permitted = {
        items: count
        for items, count in oracle.itemsets(extended, 4, max_len=3).items()
        if not any(above.get(item, set()) & set(items) for item in items)
    }
    assert rules(client) == oracle.rules(permitted) != {}


def test_a_taxonomy_is_checked(quick_client):
    quick_client.store([[0, 50]] * 5)
    chain = [(0, 101), *((level, level + 1) for level in range(101, 117))]
    faults = {
        "follows 16 levels": chain,
        "has a cycle": [(0, 7), (7, 0)],
        "No child": [(8, 9)],
        "--shared-ids": [(0, 50)],
    }
    for message, edges in faults.items():
        store_taxonomy(quick_client, edges)
        with pytest.raises(Failed, match=message):
            quick_client.mine(taxonomy="kinds", **SMALL)
    store_taxonomy(quick_client, chain[:-1])
    quick_client.mine(taxonomy="kinds", **SMALL)
    assert itemsets(quick_client)["116", "50"] == 5


def test_a_query_and_a_key_of_two_columns(quick_client):
    quick_client.store(BASKETS)
    query = (
        """SELECT tid % 7 AS "A b", tid - tid % 7 AS "c""d", item AS "select" FROM transactions;"""
    )
    quick_client.mine(query=query, tid=["A b", 'c"d'], item="select", **SMALL)
    assert itemsets(quick_client) == oracle.itemsets(BASKETS, 5, 2)


@pytest.mark.parametrize("table", ["sales.lines", "order lines"])
def test_names_of_tables(quick_client, table):
    quick_client.execute("CREATE SCHEMA sales")
    quick_client.store(BASKETS, table if "." in table else f'"{table}"')
    quick_client.mine(table=table, **SMALL)
    assert itemsets(quick_client) == oracle.itemsets(BASKETS, 5, 2)


def test_a_failure_keeps_the_run_before(client):
    client.store(BASKETS)
    client.mine(**SMALL)
    client.store(OTHER_BASKETS)
    failures = {
        "over 12 itemsets. Raise --minsup": {"max_itemsets": 12},
        "over 3 rules. Raise --minsup or --minconf": {"max_rules": 3, "minconf": 0.1},
        "over 4 rules": {"max_rules": 4},
        "--exclude 'Zebar' matches no item": {"exclude": "Zebar"},
        "no baskets to mine": {"filter": "tid < 0"},
        "nowhere": {"table": "nowhere"},
        "lists or records": {"query": f"SELECT 1 AS tid, {client.a_list} AS item"},
    }
    for message, options in failures.items():
        with pytest.raises(Failed, match=message):
            client.mine(**SMALL, **options)
    assert not work_tables(client)
    with pytest.raises(Failed, match=r"(?i)sum|cast"):
        client.mine(**SMALL, value="item")
    assert itemsets(client) == oracle.itemsets(BASKETS, 5, 2)
    assert client.rows("SELECT baskets FROM armine.run") == [(len(BASKETS),)]
    client.mine(**SMALL)
    assert itemsets(client) == oracle.itemsets(OTHER_BASKETS, 5, 2)


@pytest.mark.parametrize("minconf", [0, 0.5])
def test_budgets_are_exact(quick_client, minconf):
    quick_client.store(BASKETS)
    frequent = oracle.itemsets(BASKETS, 5, 3)
    expected = oracle.rules(frequent, minconf)
    options = {"minsup": 5, "max_len": 3, "minconf": minconf}
    quick_client.mine(max_itemsets=len(frequent), max_rules=len(expected), **options)
    assert rules(quick_client) == expected
    with pytest.raises(Failed, match="--max-itemsets"):
        quick_client.mine(max_itemsets=len(frequent) - 1, **options)
    with pytest.raises(Failed, match="--max-rules"):
        quick_client.mine(max_rules=len(expected) - 1, **options)


@pytest.mark.parametrize("kind", ["TABLE", "VIEW"])
def test_it_replaces_nothing_of_anothers(client, kind):
    client.store(BASKETS)
    client.execute("CREATE SCHEMA armine")
    client.execute(f"CREATE {kind} armine.rules AS SELECT 42 AS mine")
    with pytest.raises(Failed, match=r"armine\.rules was not made by armine-sql"):
        client.mine(**SMALL)
    assert client.rows("SELECT * FROM armine.rules") == [(42,)]


def test_scripts_and_live_runs_replace_each_other(client):
    client.store(BASKETS)
    client.execute("CREATE SCHEMA armine")
    client.execute("CREATE TABLE armine.segments AS SELECT 42 AS mine")
    armine_sql.mine(client.connection, minsup=30, max_len=2)
    client.mine(**SMALL)
    assert itemsets(client) == oracle.itemsets(BASKETS, 5, 2)
    armine_sql.mine(client.connection, minsup=20, max_len=2)
    assert itemsets(client) == oracle.itemsets(BASKETS, 20, 2)
    assert client.rows("SELECT * FROM armine.segments") == [(42,)]


def test_a_view_that_took_the_name_of_ours_is_anothers(client):
    client.store(BASKETS)
    client.mine(**SMALL)
    client.execute("CREATE TABLE armine.kept AS SELECT * FROM armine.pairs")
    client.execute("DROP VIEW armine.pairs")
    client.execute("CREATE VIEW armine.pairs AS SELECT * FROM armine.kept")  # with our very columns
    with pytest.raises(Failed, match=r"armine\.pairs was not made by armine-sql"):
        client.mine(**SMALL)


def test_it_leaves_no_stale_view(client):
    client.store(BASKETS)
    client.mine(by="shop", **SMALL)
    with pytest.raises(Failed, match=r"armine\.segments is from a run with other options"):
        client.mine(**SMALL)
    client.execute("DROP VIEW armine.segments")
    client.mine(**SMALL)
    assert itemsets(client) == oracle.itemsets(BASKETS, 5, 2)


def test_it_leaves_a_newer_format_alone(quick_client):
    quick_client.store(BASKETS)
    quick_client.mine(**SMALL)
    quick_client.execute("UPDATE armine._armine_run SET format_version = 99")
    with pytest.raises(Failed, match="from a newer armine-sql"):
        quick_client.mine(**SMALL)


def test_grants_and_others_views_survive_on_postgres(postgres, postgres_url):
    client = Psql(postgres, postgres_url)
    client.store(BASKETS)
    armine_sql.mine(postgres, minsup=30)
    client.execute("GRANT SELECT ON armine.rules TO PUBLIC")
    client.execute("CREATE VIEW theirs AS SELECT antecedent FROM armine.rules")
    client.mine(**SMALL)
    expected = oracle.rules(oracle.itemsets(BASKETS, 5, 2))
    assert client.rows("SELECT count(*) FROM theirs") == [(len(expected),)]
    assert client.rows("SELECT has_table_privilege('public', 'armine.rules', 'SELECT')") == [
        (True,)
    ]


def test_an_enum_in_another_order_is_refused(quick_client):
    quick_client.execute("CREATE TYPE sizes AS ENUM ('small', 'large')")
    quick_client.store([["small", "large"]] * 5)
    with pytest.raises(Failed, match="Cast them to plain text"):
        quick_client.mine(
            query="SELECT tid, CAST(item AS sizes) AS item FROM transactions", **SMALL
        )


def test_started_is_in_utc(quick_client, monkeypatch):
    monkeypatch.setenv("PGTZ", "Asia/Tokyo")
    quick_client.execute("SET TimeZone = 'Asia/Tokyo'")
    quick_client.store(BASKETS)
    quick_client.mine(**SMALL)
    [(started,)] = quick_client.rows("SELECT started FROM armine.run")
    assert abs(started.replace(tzinfo=UTC) - datetime.now(UTC)) < timedelta(hours=1)


def test_the_published_count_of_rules_in_groceries(quick_client, public_data):
    client = quick_client
    with (public_data / "groceries.csv").open() as file:
        client.store([[item for item in row if item] for row in csv.reader(file)])
    client.mine(minsup=0.005, minconf=0.5, max_consequent=1, max_len=5)
    assert client.rows("SELECT count(*) FROM armine.rules") == [(120,)]
    assert client.rows("SELECT baskets, truncated FROM armine.run") == [(9835, False)]

import random

import duckdb
import pytest
from scipy.stats import fisher_exact

import armine_sql
from armine_sql import OptionError, ResultError
from tests import oracle


def rows_of(comparison):
    columns = comparison.rules.columns
    rows = [dict(zip(columns, row, strict=True)) for row in comparison.rules.fetchall()]
    found = {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in rows}
    assert len(found) == len(rows)
    return found


def mine(con, into, baskets, **options):
    return armine_sql.mine(oracle.store(con, baskets), "transactions", into=into, **options)


def holding(baskets, items):
    return sum(set(items) <= set(basket) for basket in baskets)


@pytest.mark.parametrize("seed", range(6))
def test_rows_equal_brute_force(con, seed):
    sides = {"a": oracle.random_baskets(seed, 50, 6), "b": oracle.random_baskets(seed + 9, 80, 6)}
    limits = {"a": (5, "0.5"), "b": (9, "0.3")}
    rules = {}
    for side, baskets in sides.items():
        minsup, minconf = limits[side]
        mine(con, side, baskets, minsup=minsup, minconf=minconf)
        rules[side] = oracle.rules(oracle.itemsets(baskets, minsup), minconf)
    found = rows_of(armine_sql.compare(con, "a", "b"))
    assert found.keys() == rules["a"].keys() | rules["b"].keys()
    for rule, row in found.items():
        counts = {side: holding(baskets, rule[0] + rule[1]) for side, baskets in sides.items()}
        for side, baskets in sides.items():
            assert (row[f"rule_id_{side}"] is not None) == (rule in rules[side])
            if counts[side] < limits[side][0]:
                assert (row["missing"], row[f"support_{side}"]) == ("minsup", None)
                assert row["support_at_most"] == (limits[side][0] - 1) / len(baskets)
            else:
                assert row[f"support_count_{side}"] == counts[side]
                assert row[f"confidence_{side}"] == counts[side] / holding(baskets, rule[0])
                assert rule in rules[side] or row["missing"] == "minconf"
        gain = counts["b"] * 50 - counts["a"] * 80
        change = "rose" if gain > 0 else "fell" if gain < 0 else "same"
        change = "appeared" if rule not in rules["a"] else change
        assert row["change"] == ("vanished" if rule not in rules["b"] else change)


def together(both, first_alone, neither):
    return [["A", "B"]] * both + [["A"]] * first_alone + [["C"]] * neither


@pytest.mark.parametrize(
    ("measure", "table", "tests"),
    [("support", [[90, 310], [30, 470]], 1), ("confidence", [[90, 20], [30, 60]], 2)],
)
def test_the_p_value_is_fishers_times_the_number_of_tests(con, measure, table, tests):
    mine(con, "a", together(30, 60, 410), minsup=10)
    mine(con, "b", together(90, 20, 290), minsup=10)
    row = rows_of(armine_sql.compare(con, "a", "b", measure=measure))[("A",), ("B",)]
    exact = 2 * tests * fisher_exact(table, alternative="greater").pvalue
    assert exact <= row["p_value"] <= exact * 1.1
    assert (row["change"], row["significant"]) == ("rose", True)


def test_a_bound_proves_a_change_only_if_it_is_lower(con):
    mine(con, "a", together(60, 40, 100), minsup=10)
    mine(con, "rare", together(0, 100, 100), minsup=10)
    mine(con, "strict", together(60, 40, 100), minsup=190)
    rare, strict = (
        rows_of(armine_sql.compare(con, "a", b))[("A",), ("B",)] for b in ("rare", "strict")
    )
    exact = 2 * fisher_exact([[60, 140], [9, 191]], alternative="greater").pvalue
    assert exact <= rare["p_value"] <= exact * 1.1
    assert (rare["change"], rare["confidence_at_most"]) == ("vanished", 0.09)
    assert (strict["change"], strict["p_value"], strict["significant"]) == ("vanished", 1, False)


def test_segments_of_one_population_seldom_differ(con):
    rng, pairs = random.Random(0), 40
    rows = [
        (pair, half, tid, item)
        for pair in range(pairs)
        for half, size in enumerate((60, 300))
        for tid in range(size)
        for item in [*(n for n in range(8) if rng.random() < 0.3), -1]
    ]
    con.execute(
        "CREATE TABLE sales AS SELECT unnest(?) AS pair, unnest(?) AS half, unnest(?) AS tid, "
        "nullif(unnest(?), -1) AS item",
        [list(column) for column in zip(*rows, strict=True)],
    )
    for half in (0, 1):
        query = f"SELECT * FROM sales WHERE half = {half}"
        armine_sql.mine(con, query=query, by="pair", minsup="5%", min_count=4, into=f"half{half}")
    comparison = armine_sql.compare(con, "half0", "half1")
    assert len(set(comparison.rules.df()["pair"])) == pairs
    assert comparison.counts["vanished"] > 100 and sum(comparison.significant.values()) == 0


ABC = [["A", "B", "C"]] * 4 + [["A", "B"]] * 6 + [["D", "E"]] * 3


@pytest.mark.parametrize(
    ("options", "rule", "expected"),
    [
        ({"max_len": 2}, "A>BC", ("unknown", "max-len", None)),
        ({"max_len": 2, "minsup": 5}, "A>BC", ("vanished", "minsup", None)),
        ({"max_consequent": 1}, "A>BC", ("same", "max-consequent", 4)),
        ({"minconf": 0.5}, "A>C", ("vanished", "minconf", 4)),
        ({"rules": False}, "A>B", ("same", "no-rules", 10)),
        ({"exclude": "C"}, "A>C", ("unknown", "exclude", None)),
        ({"consequent": "B"}, "B>A", ("same", "templates", 10)),
        ({"consequent": "B"}, "D>E", ("unknown", "templates", None)),
        ({"minsup": None, "top": 1}, "A>C", ("vanished", "top", 4)),
    ],
)
def test_a_missing_rule_gets_its_true_cause(con, options, rule, expected):
    mine(con, "a", ABC, minsup=2)
    mine(con, "b", ABC, **{"minsup": 2} | options)
    row = rows_of(armine_sql.compare(con, "a", "b"))[tuple(map(tuple, rule.split(">")))]
    assert (row["change"], row["missing"], row["support_count_b"]) == expected
    assert not row["significant"]


def test_a_category_is_unknown_to_a_run_without_the_taxonomy(con):
    con.execute("CREATE TABLE tree AS SELECT 'D' AS child, 'X' AS parent")
    mine(con, "a", ABC, minsup=2)
    mine(con, "b", ABC, minsup=2, taxonomy="tree")
    row = rows_of(armine_sql.compare(con, "a", "b"))[("X",), ("E",)]
    assert (row["change"], row["missing"]) == ("unknown", "taxonomy")


def test_segments_and_files_give_what_schemas_give(con, tmp_path):
    first, second = oracle.random_baskets(1, 40, 5), oracle.random_baskets(2, 60, 5)
    files = [tmp_path / "may.duckdb", tmp_path / "june.duckdb"]
    for side, baskets, file in zip("ab", (first, second), files, strict=True):
        mine(con, side, baskets, minsup=5)
        armine_sql.mine(None, baskets, minsup=5, save=file).close()
        oracle.store(con, baskets, f"lines_{side}")
    both = "SELECT *, 5 AS month FROM lines_a UNION ALL SELECT *, NULL FROM lines_b"
    armine_sql.mine(con, query=both, by="month", minsup=5)

    def figures(*arguments, **keywords):
        rows = rows_of(armine_sql.compare(*arguments, **keywords)).values()
        return [(row["rule_key"], row["change"], row["p_value"]) for row in rows]

    expected = figures(con, "a", "b")
    assert expected and figures(con, 5, "NULL") == expected
    assert figures(*files) == expected
    assert figures(files[0], "armine", files[1]) == expected
    assert figures(con, "a", "armine", other=files[1]) == expected
    assert con.sql("SELECT * FROM duckdb_databases() WHERE path IS NOT NULL").fetchall() == []
    duckdb.connect(files[0]).close()  # no longer held read-only


def test_rows_can_be_chosen_and_runs_may_be_empty(con):
    mine(con, "a", together(60, 40, 100) + [["D", "E"]] * 10, minsup=10)
    mine(con, "b", together(0, 100, 100), minsup=10)
    assert len(rows_of(armine_sql.compare(con, "a", "b", significant=True))) == 2
    chosen = armine_sql.compare(con, "a", "b", where="antecedent_text > 'C'", limit=1)
    assert (len(rows_of(chosen)), chosen.counts) == (1, {"vanished": 4})
    assert "0 rules" in str(armine_sql.compare(con, "b", "b"))


def test_bad_requests_name_their_cause(con):
    mine(con, "a", ABC, minsup=2)
    with pytest.raises(ResultError, match="no results in the schema b"):
        armine_sql.compare(con, "a", "b")
    with pytest.raises(OptionError, match="support or confidence"):
        armine_sql.compare(con, "a", "a", measure="lift")
    with pytest.raises(OptionError, match="a is not a DuckDB file"):
        armine_sql.compare(con, "a", "b", other="a")
    armine_sql.mine(con, query="SELECT *, tid % 2 AS half FROM transactions", by="half", minsup=2)
    with pytest.raises(OptionError, match=r"no half '2'.* 0, 1"):
        armine_sql.compare(con, 0, 2)
    with pytest.raises(OptionError, match="Only armine has segments"):
        armine_sql.compare(con, "a", "armine")

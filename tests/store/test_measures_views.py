"""`rule_measures` and `measures` on mined runs, against arules and brute force."""

import csv
import re
from fractions import Fraction

import duckdb
import pytest

import armine_sql
from armine_sql.store.measures.catalogue import MEASURES
from tests import oracle
from tests.store.contingency import measures_of

ARULES_NAMES = {
    "casualConfidence": "arules_casual_confidence",
    "casualSupport": "arules_casual_support",
    "collectiveStrength": "arules_collective_strength",
    "count": "support_count",
    "fishersExactTest": "fisher_p",
    "lambda": "goodman_kruskal_lambda",
    "leastContradiction": "arules_least_contradiction",
    "maxconfidence": "max_confidence",
    **{f"table.n{cell}": f"f{cell}" for cell in ("11", "10", "01", "00")},
}
# arules compares a rule only with those that met minconf.
DIFFERENT_ON_PURPOSE = {"improvement", "boost", "LIC"}


def by_sides(relation):
    rows = (dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall())
    return {(tuple(row["antecedent"]), tuple(row["consequent"])): row for row in rows}


def measured(con, baskets, **options):
    return by_sides(armine_sql.mine(con, [list(b) for b in baskets], **options).rule_measures)


def confidence(baskets, antecedent, consequent):
    holders = [basket for basket in baskets if set(antecedent) <= set(basket)]
    return Fraction(sum(set(consequent) <= set(basket) for basket in holders), len(holders))


def best_simpler(baskets, antecedent, consequent):
    simpler = oracle.subsets(antecedent, 0, len(antecedent) - 1)
    return max(confidence(baskets, subset, consequent) for subset in simpler)


@pytest.fixture(scope="module")
def groceries(public_data):
    """Pairs of a rule as arules gives it and as we do."""
    with duckdb.connect() as con:
        source = public_data / "groceries.csv"
        result = armine_sql.mine(con, source, minsup=0.005, minconf=0.4, max_consequent=1)
        ours = {
            (frozenset(left), right): row
            for (left, (right,)), row in by_sides(result.rule_measures).items()
        }
    with (public_data / "groceries_arules_measures.csv").open() as file:
        theirs = list(csv.DictReader(file))
    assert len(theirs) == len(ours) == 270

    def sides(row):
        left = re.split("[,|]", row.pop("antecedent"))
        return frozenset(map(str.strip, left)), row.pop("consequent").strip()

    return [(row, ours[sides(row)]) for row in theirs]


def test_every_column_of_arules_on_groceries(groceries):
    columns = groceries[0][0].keys() - DIFFERENT_ON_PURPOSE - {"redundant"}
    assert len(columns) == 51
    for column in columns:
        name = ARULES_NAMES.get(column, re.sub("(?<=[a-z])(?=[A-Z])", "_", column).lower())
        expected = pytest.approx([float(row[column]) for row, _ in groceries], rel=1e-9, abs=0)
        assert [ours[name] for _, ours in groceries] == expected, column


def test_the_redundant_rules_of_arules_on_groceries(groceries):
    expected = [row["redundant"] == "TRUE" for row, _ in groceries]
    assert [ours["redundant"] for _, ours in groceries] == expected
    assert sum(expected) == 7


def test_improvement_differs_from_arules_only_where_no_simpler_rule_met_minconf(groceries):
    comparable = [(row, ours) for row, ours in groceries if row["boost"] != "Inf"]
    assert len(comparable) > 50
    for row, ours in comparable:
        expected = {column.lower(): float(row[column]) for column in DIFFERENT_ON_PURPOSE}
        assert {name: ours[name] for name in expected} == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("seed", range(8))
def test_improvement_is_over_every_subset_whatever_the_options(con, seed):
    baskets = oracle.random_baskets(seed, count=30, items=7)
    options = [{}, {"minconf": 0.8}, {"max_consequent": 1}, {"minconf": 0.6, "max_len": 4}]
    rules = measured(con, baskets, minsup=1, **options[seed % 4])
    assert max(len(left) for left, _ in rules) >= 3
    for (left, right), row in rules.items():
        own, best = confidence(baskets, left, right), best_simpler(baskets, left, right)
        assert row["improvement"] == pytest.approx(float(own - best), rel=1e-12, abs=0)
        assert row["boost"] == row["lic"] == pytest.approx(float(own / best))
        assert row["redundant"] == (own <= best)


def test_a_tie_is_redundant_and_the_empty_antecedent_counts(con):
    assert measured(con, ["ABC", "AC", "B"], minsup=1)[("A", "B"), ("C",)]["redundant"]
    baskets = ["TC"] * 150 + ["T"] * 50 + ["C"] * 650 + [""] * 150
    tea = measured(con, baskets, minsup=1, minconf=0.5)[("T",), ("C",)]
    assert tea["improvement"] == pytest.approx(-0.05)


def test_confidences_too_close_for_doubles_are_told_apart(con):
    n = 10**10
    tables = [(n - 1, 1, 0, 1), (n - 1, 1, 1, 0)]  # against (n - 1) / (n + 1), then n / (n + 1)
    better, worse = measures_of(con, tables, "confidence, improvement, redundant")
    assert worse["confidence"] == n / (n + 1)
    assert (better["redundant"], worse["redundant"]) == (False, True)
    assert worse["improvement"] == pytest.approx(-1 / (n * (n + 1)), rel=1e-12, abs=0)


def test_boost_is_not_symmetric(con):
    rules = measured(con, ["ABC", "ABC", "AB", "AC", "AC", "B", "D"], minsup=1)
    assert rules[("A", "B"), ("C",)]["boost"] == pytest.approx((2 / 3) / (4 / 5))
    assert rules[("C",), ("A", "B")]["boost"] == pytest.approx((2 / 4) / (3 / 7))


def test_a_rule_that_does_not_beat_an_ancestors_rule_is_redundant(con):
    con.execute(
        "CREATE TABLE kinds AS FROM (VALUES ('a', 'P'), ('b', 'P'), ('c', 'Q'), ('P', 'R'))"
    )
    ancestors = {"a": "PR", "b": "PR", "c": "Q", "P": "R"}
    baskets = [["abcde"[n] for n in basket] for basket in oracle.random_baskets(4, 80, items=5)]
    extended = [{*basket, *"".join(ancestors.get(i, "") for i in basket)} for basket in baskets]
    by_ancestor_alone = 0
    rules = measured(con, baskets, minsup=2, taxonomy="kinds")
    for (left, right), row in rules.items():
        general = [
            tuple(sorted({*left, ancestor} - {item}))
            for item in left
            for ancestor in ancestors.get(item, "")
        ]
        own = confidence(extended, left, right)
        beaten = any(own <= confidence(extended, g, right) for g in general if (g, right) in rules)
        assert row["redundant"] == (beaten or own <= best_simpler(extended, left, right))
        by_ancestor_alone += row["redundant"] and row["improvement"] > 0
    assert by_ancestor_alone


def test_each_segment_is_measured_as_a_run_of_its_own(con):
    for seed in (1, 2):
        oracle.store(con, oracle.random_baskets(seed, 40 * seed, items=5), f"shop{seed}")
    query = "SELECT *, 1 AS shop FROM shop1 UNION ALL SELECT *, 2 FROM shop2"
    together = armine_sql.mine(con, query=query, by="shop", minsup="15%", min_count=1, into="two")
    assert together.rule_measures.columns[-3:] == ["shop", "significant", "p_value"]
    names = [*MEASURES, "redundant"]
    for seed in (1, 2):
        alone = by_sides(armine_sql.mine(con, f"shop{seed}", minsup="15%").rule_measures)
        found = by_sides(together.rule_measures.filter(f"shop = {seed}"))
        assert found.keys() == alone.keys()
        for sides, row in found.items():
            assert [row[name] for name in names] == [alone[sides][name] for name in names]


def test_the_views_list_the_catalogue(con):
    result = armine_sql.mine(con, [["A", "B"], ["A"]], minsup=1)
    rows = {name: rest for name, *rest in result.measures.fetchall()}
    assert rows["phi"][1:] == ["[-1, 1]", True, True, False]
    assert rows["conviction"] == ["f1x * fx0 / (N * f10)", "[0, inf]", False, False, False]
    assert result.rule_measures.columns[: len(result.rules.columns)] == result.rules.columns
    added = {"f11", "f10", "f01", "f00", "redundant", "significant", "p_value"} | rows.keys()
    assert set(result.rule_measures.columns) == set(result.rules.columns) | added


@pytest.mark.parametrize("options", [{"minsup": 3}, {"minsup": 1, "rules": False}])
def test_the_views_are_empty_without_rules(con, options):
    result = armine_sql.mine(con, [["A", "B"], ["A"]], **options)
    assert result.rule_measures.fetchall() == result.significant_rules.fetchall() == []


@pytest.mark.parametrize("column", ["fisher_p", "hyper_lift", "improvement", "redundant"])
def test_an_expensive_column_is_not_computed_unless_selected(con, column):
    """The stored tables are spoiled so that computing it raises an error."""
    result = armine_sql.mine(con, oracle.random_baskets(1, 30), minsup=2)
    con.execute("""
        SET ieee_floating_point_ops = false;
        UPDATE armine._armine_rules SET consequent_support_count = baskets + 1;
        ALTER TABLE armine._armine_itemsets RENAME TO intact;
        CREATE VIEW armine._armine_itemsets AS
            SELECT * REPLACE (('spoiled' || size)::BIGINT AS support_count) FROM armine.intact;
    """)
    best = result.rule_measures.filter("lift > 0.5").order("cosine DESC").limit(5)
    assert len(best.select("antecedent, jaccard, adjusted_lift").fetchall()) == 5
    with pytest.raises(duckdb.Error, match=r"square root|spoiled"):
        best.select(column).fetchall()


@pytest.mark.parametrize(("minsup", "least"), [(3, 3), (0.25, 2.5), ("25%", 2.5), ("25e-2", 2.5)])
def test_std_lift_starts_from_minsup_as_it_was_given(con, minsup, least):
    rules = measured(con, ["AB"] * 4 + ["A", "B"] + ["C"] * 4, minsup=minsup)
    assert rules[("A",), ("B",)]["std_lift"] == pytest.approx((4 - least) / (5 - least))


@pytest.mark.parametrize(
    "query",
    [
        "SELECT antecedent, improvement FROM m ORDER BY improvement",
        "SELECT antecedent_text FROM m WHERE NOT redundant AND boost > lift / 2",
        "SELECT a.boost, b.redundant FROM m AS a JOIN m AS b ON a.rule_id = b.rule_id + 1",
        "SELECT improvement, item FROM m JOIN armine.rule_items USING (rule_id)",
        "SELECT rank() OVER (PARTITION BY itemset_id ORDER BY improvement) FROM m",
    ],
)
def test_the_packed_itemsets_are_never_copied_for_each_rule(con, query):
    """Here that would take gigabytes."""
    baskets = [[3 * n, 3 * n + 1, 3 * n + 2] for n in range(1000)]
    armine_sql.mine(con, baskets, minsup=1)
    con.execute("SET memory_limit = '200MB'; SET temp_directory = ''")
    con.execute("CREATE VIEW m AS FROM armine.rule_measures")
    assert len(con.execute(query).fetchall()) >= 6000

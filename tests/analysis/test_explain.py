import random
from fractions import Fraction

import pytest

import armine_sql
from armine_sql import ResultError
from tests import oracle

TEA = [["tea", "coffee"]] * 150 + [["tea"]] * 50 + [["coffee"]] * 650 + [[]] * 150


def rule_id(result, left, right):
    rule = f"antecedent_text = '{left}' AND consequent_text = '{right}'"
    return result.rules.filter(rule).select("rule_id").fetchall()[0][0]


@pytest.mark.parametrize("seed", range(4))
def test_simpler_rules_and_examples_equal_brute_force(con, seed):
    baskets = oracle.random_baskets(seed, 60, items=7)
    result = armine_sql.mine(oracle.store(con, baskets), minsup=3, minconf=0.3, max_len=4)
    counts = oracle.itemsets(baskets, 1) | {(): 60}
    rules = result.rules.select("rule_id, antecedent, consequent").order("rule_id").fetchall()
    for id, left, right in [rules[-1], random.Random(seed).choice(rules)]:

        def confidence(side, right=right):
            return Fraction(counts[tuple(sorted([*side, *right]))], counts[tuple(side)])

        explanation = result.explain(id, examples=2)
        assert {s.antecedent_text: (s.confidence, s.beaten) for s in explanation.simpler} == {
            ", ".join(map(str, side)) or None: (
                float(confidence(side)),
                confidence(left) > confidence(side),
            )
            for side in oracle.subsets(left, 0, len(left) - 1)
        }
        assert explanation.rule["redundant"] == (not explanation.simpler[0].beaten)
        held = [(tid, set(b)) for tid, b in enumerate(baskets) if set(left) <= set(b)]
        assert [(e.tid, e.holds_consequent, set(e.items)) for e in explanation.examples] == [
            ((tid,), holds, set(map(str, basket)))
            for holds in (True, False)
            for tid, basket in [one for one in held if (set(right) <= one[1]) == holds][:2]
        ]
        assert explanation.note is None


def test_tea_and_coffee_in_words(con):
    result = armine_sql.mine(oracle.store(con, TEA), minsup=10)
    explanation = result.explain(rule_id(result, "tea", "coffee"))
    assert explanation.contingency == (150, 50, 650, 150)
    assert explanation.measures["improvement"] == pytest.approx(-0.05)
    assert "Of the 200 baskets with tea, 150 (75%) also had coffee" in str(explanation)
    assert "80% did, so it is 0.94 times as likely" in str(explanation)
    assert "redundant" in str(explanation) and explanation.p_value is None
    assert result.explain(explanation.rule["rule_key"].lower()).rule == explanation.rule


def test_significance_agrees_with_the_view():
    result = armine_sql.mine(None, [["A", "B"]] * 40 + [["C", "D"]] * 200, minsup=5)
    id, p_value = result.significant_rules.select("rule_id, p_value").fetchall()[0]
    explanation = result.explain(id)
    assert explanation.p_value == p_value and "It is significant" in str(explanation)
    assert explanation.examples == [] and "from Python" in explanation.note


@pytest.fixture
def sales(con):
    con.execute(
        "CREATE TABLE sales AS SELECT store, tid, quantity, unnest(items) AS item FROM (VALUES "
        "('x', 1, -1, ['A', 'B']), ('x', 2, 1, ['A', 'B', 'C', 'D']), ('x', 3, 1, ['A', 'B']), "
        "('x', 4, 1, ['A', 'C']), ('y', 3, 1, ['A', 'B', 'E'])) AS v (store, tid, quantity, items)"
    )
    return con


def test_examples_honour_the_filter_the_size_limit_and_the_segment(sales):
    options = {"by": "store", "filter": "quantity > 0 -- no returns", "max_basket": 3}
    result = armine_sql.mine(sales, "sales", minsup=1, value="quantity * 2", **options)
    [(id,)] = sales.sql(
        "SELECT rule_id FROM armine.pairs WHERE (antecedent, consequent, store) = ('A', 'B', 'x')"
    ).fetchall()
    explanation = result.explain(id)
    assert [(e.tid, e.items) for e in explanation.examples] == [
        ((3,), ("A", "B")),
        ((4,), ("A", "C")),
    ]
    assert explanation.note is None and "(store x)" in explanation.title
    assert "worth 4.00" in str(explanation)
    assert sales.sql("SELECT * FROM duckdb_tables() WHERE temporary").fetchall() == []


def test_a_changed_or_missing_source_is_said(sales):
    result = armine_sql.mine(sales, "sales", minsup=1)
    id = rule_id(result, "A", "B")
    sales.execute("DELETE FROM sales WHERE tid = 4")
    assert "has changed since the run" in result.explain(id).note
    sales.execute("DROP TABLE sales")
    assert result.explain(id).note == "No example baskets. The table sales is not in this database."


@pytest.mark.parametrize(
    "options",
    [
        {"table": "sales", "filter": "quantity > (SELECT -4711)"},
        {"table": "sales", "filter": "above(quantity, -4711)"},
    ],
)
def test_stored_sql_runs_only_if_trusted(sales, options):
    sales.execute("CREATE MACRO above(a, b) AS a > b")
    result, statements = armine_sql.mine(sales, minsup=1, **options), []
    id = rule_id(result, "A", "B")
    result.stored.engine.on_sql = statements.append
    explanation = result.explain(id)
    assert explanation.examples == [] and "--trust-sql" in explanation.note
    assert not any("4711" in text for text in statements)
    assert len(result.explain(id, trust_sql=True).examples) == 4


def test_an_ancestor_makes_a_simpler_rule_and_finds_examples(con):
    oracle.store(con, [["Rye", "Jam"], ["Rye"], ["Bun", "Jam"], ["Tea"]])
    con.execute("CREATE TABLE tree AS SELECT unnest(['Rye', 'Bun']) AS child, 'Bakery' AS parent")
    result = armine_sql.mine(con, "transactions", minsup=1, taxonomy="tree")
    assert "does not beat the simpler Bakery => Jam" in str(
        result.explain(rule_id(result, "Rye", "Jam"))
    )
    examples = result.explain(rule_id(result, "Bakery", "Jam")).examples
    assert [set(e.items) for e in examples] == [{"Rye", "Jam"}, {"Bun", "Jam"}, {"Rye"}]


@pytest.mark.parametrize("id", [99, -1, "x'", 10**30])
def test_an_unknown_rule_is_refused(id):
    with pytest.raises(ResultError, match="There is no rule"):
        armine_sql.mine(None, [["A", "B"]], minsup=1).explain(id)

"""How a result shows itself in a notebook and at the prompt."""

from xml.etree import ElementTree

import armine_sql


def shown(result):
    """The paragraphs and the rows of the table."""
    root = ElementTree.fromstring(result._repr_html_())
    paragraphs = ["".join(paragraph.itertext()) for paragraph in root.iter("p")]
    return paragraphs, [[cell.text for cell in row] for row in root.iter("tr")]


def test_the_best_rules_with_names_as_text():
    name = "<i>&amp;</td>"
    result = armine_sql.mine(None, [[name, "B"]] * 3 + [["B"]] + [["C"]] * 4, minsup=2)
    paragraphs, rows = shown(result)
    headline = "Found 4 itemsets and 2 rules in 8 baskets (minsup 2 baskets)."
    assert paragraphs[0] == headline
    assert repr(result) == f"<Result in the schema armine: {headline}>"
    assert rows == [
        ["If", "Then", "Baskets", "Support", "Confidence", "Lift"],
        [name, "B", "3", "37.5%", "100%", "2.00"],
    ]


def test_segments_and_values_have_columns(stores):
    _, (headings, first, *others) = shown(stores)
    best = stores.significant_rules.order("item_value DESC").limit(1)
    [(store, value)] = best.select("store, item_value").fetchall()
    assert (headings[2], first[2]) == ("store", store)
    assert (headings[-1], first[-1]) == ("Item value", f"{value:,.2f}")
    assert len(others) == 9


def test_without_rules_it_shows_itemsets_and_a_hint():
    paragraphs, rows = shown(armine_sql.mine(None, [[1, 2]] * 2 + [[3]] * 8, minsup=0.3))
    assert any("Lower --minsup" in paragraph for paragraph in paragraphs)
    assert rows == [["Items", "Baskets", "Support"], ["3", "8", "80%"]]
    assert shown(armine_sql.mine(None, [[1], [2]], minsup=2))[1] == []


def test_a_closed_result_does_not_raise():
    with armine_sql.mine(None, [["A", "B"]], minsup=1) as result:
        pass
    assert "closed" in repr(result)
    assert result._repr_html_() is None


def test_dropped_results_leave_an_open_transaction_usable(con):
    result = armine_sql.mine(con, [["A", "B"]], minsup=1)
    con.execute("BEGIN; DROP SCHEMA armine CASCADE")
    assert "There are no results" in repr(result)
    assert con.execute("SELECT 1").fetchall() == [(1,)]

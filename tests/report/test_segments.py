"""Choosing a segment, or two."""

import armine_sql


def test_a_segment_has_its_own_basket_count(opening, ask):
    baskets = dict(ask("SELECT store, baskets FROM armine.segments"))
    assert opening.text("#extent").startswith(f"From {sum(baskets.values()):,} baskets")
    opening.choose("segment", "Station")
    assert opening.text("#extent") == f"From {baskets['Station']} baskets in Station."
    assert opening.texts("#contingency td")[-1] == str(baskets["Station"])
    for sentence in opening.texts(".sentence"):
        assert sentence.startswith("In Station, ")
        assert "all baskets" not in sentence


def test_two_segments_stand_side_by_side(page, ask):
    page.choose("segment", "Station")
    page.choose("versus", "Harbour")
    counts = dict(
        ask(
            "SELECT own.rule_id, other.support_count FROM armine.rules AS own "
            "LEFT JOIN armine.rules AS other ON other.store = 'Harbour' "
            "AND (other.antecedent, other.consequent) = (own.antecedent, own.consequent) "
            "WHERE own.store = 'Station'"
        )
    )
    shown = page.texts("[data-label='Baskets, Harbour']")
    assert shown == [str(counts[i] or "no such rule there") for i in page.visible_ids()]
    assert {text.isdigit() for text in shown} == {True, False}
    assert page.texts("#findings h3") == ["Station", "Harbour"]
    left, right = page.boxes("#findings > div")
    assert left["top"] == right["top"]

    page.click("#findings > div:last-child button")
    assert page.texts("#findings h3") == ["Harbour", "Station"]
    assert page.text("#detail .sentence").startswith("In Harbour, ")


def test_a_segment_without_rules_is_listed_and_says_why(con, open_page, tmp_path):
    con.execute(
        "CREATE TABLE lines AS SELECT tid, item, if(tid < 3, 'Malta', 'France') AS country "
        "FROM range(20) AS t (tid), (VALUES ('A'), ('B')) AS i (item)"
    )
    result = armine_sql.mine(con, "lines", by="country", minsup=5)
    page = open_page(result.report(tmp_path / "page.html").path)
    assert "In 1 of these, there was too little to go on" in page.text("#extent")
    assert page.texts("[name=segment] option")[1:] == ["France (17 baskets)", "Malta (3 baskets)"]
    page.choose("segment", "Malta")
    why = "Malta has no rules. It has 3 baskets, and a rule must be seen in at least 5."
    assert page.text("#findings") == page.text("#notices") == why

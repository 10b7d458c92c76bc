"""Pages for awkward names, infinite and undefined measures, and runs without rules."""

import pytest

import armine_sql

MARKUP = [
    "</script><p id=made>",
    "<!--<script>",
    "<img id=made src=x>",
    '<a href="x">a</a>',
    "<b>b</b><br>&amp;",
    "%{x} $title $$y$$",
    "\"'`\\ 牛奶",
]


@pytest.fixture
def page_of(open_page, tmp_path):
    def make(con, source, title=None, **options):
        result = armine_sql.mine(con, source, **options)
        return open_page(result.report(tmp_path / "page.html", title=title).path)

    return make


def test_names_stay_text_everywhere(con, page_of):
    table, column, segment, title = (f"</title></script><i id=made>{n}&lt;" for n in range(4))
    con.execute(f'CREATE TABLE "{table}" (tid INT, item TEXT, "{column}" TEXT)')
    rows = [
        (100 * place + copy, item, segment)
        for place, name in enumerate(MARKUP)
        for copy in range(place + 1)
        for item in (name, "plain")
    ]
    con.executemany(f'INSERT INTO "{table}" VALUES (?, ?, ?)', rows)
    options = {"by": column, "minsup": 1, "min_count": 1, "filter": "item <> '<i id=made>'"}
    page = page_of(con, table, tid="tid", item="item", title=title, consequent="plain", **options)

    address = page.driver.current_url
    assert page.driver.title == page.text("h1") == title
    assert "item <> '<i id=made>'" in page.texts(".notes li")[0]
    assert sorted(page.column("If")) == sorted(MARKUP)
    assert set(page.column(column)) == {segment}
    assert page.texts("[name=segment] option") == ["All", f"{segment} (28 baskets)"]
    assert sorted(page.network_items()) == sorted([*MARKUP, "plain"])

    tooltips = []
    for dot in page.all("#scatter .dot"):
        page.point_at(dot).perform()
        tooltips.append(page.texts("#tooltip bdi"))
    assert sorted(tooltips) == sorted([segment, name, "plain"] for name in MARKUP)
    page.type("search", "img")
    assert page.texts("#suggestions .item") == [MARKUP[2]]
    page.click("#suggestions li")
    page.driver.refresh()
    assert page.text("#picks") == page.text("#items .item") == MARKUP[2]
    assert page.texts("#detail .item") == [MARKUP[2], "plain"]

    assert page.all("#made, a, img") == []
    assert {asked.partition("#")[0] for asked in page.requests()} == {address}
    assert page.complaints() == []


def test_the_browser_is_told_to_load_nothing(page_of, tmp_path):
    page = page_of(None, [["A", "B"]], minsup=1)
    (tmp_path / "other.js").write_text("document.title = 'loaded'")
    page.driver.execute_async_script(
        "const script = document.createElement('script');"
        "script.onload = script.onerror = () => arguments[0]();"
        "script.src = 'other.js'; document.body.append(script)"
    )
    assert page.driver.title != "loaded"
    assert "Content Security Policy" in page.complaints()[0]


def test_infinite_and_undefined_measures(page_of):
    page = page_of(None, [["A", "B", "Z"], ["A", "B", "Z"], ["B", "Z"], ["Z"]], minsup=1, max_len=2)
    convictions = {}
    page.click("[name=distinct]")
    for row in page.all("[data-rule]"):
        row.click()
        titles = page.each("#measures dt", "e.firstChild.data")
        measures = dict(zip(titles, page.texts("#measures dd"), strict=True))
        convictions["".join(page.texts("#detail .item"))] = measures["Conviction"]
        assert "NaN" not in page.text("#listing")
    undefined = dict.fromkeys(["AZ", "BZ"], "\N{EN DASH}")
    assert convictions == {"AB": "∞", "BA": "1.50", "ZA": "1.00", "ZB": "1.00", **undefined}
    assert page.complaints() == []


def test_a_confidence_typed_as_a_percentage_is_exact(page_of):
    # In floats, 1.1 / 100 is over 11 / 1000.
    page = page_of(None, [["A", "B"]] * 11 + [["A"]] * 989, minsup=1)
    page.click("[name=distinct]")
    page.click("#more-filters summary")
    page.type("confidence", "1.1")
    assert sorted(page.column("How often")) == ["1.1%", "100%"]


def test_rules_that_chance_explains_are_no_findings(page_of):
    page = page_of(None, [["A", "B"]], minsup=1)
    assert page.text("#findings").startswith("Nothing here stands out from chance.")
    assert page.column("Evidence") == ["adds nothing"]
    assert "NaN" not in page.find("#charts").get_attribute("innerHTML")


def test_a_run_without_rules_says_why(page_of):
    page = page_of(None, [["A", "B"]] * 2 + [["C"]] * 8, minsup=0.3)
    assert page.text("#empty").startswith("There are no findings")
    assert page.text("#scope") == "This run has no rules to explore."
    assert "Lower --minsup" in page.texts(".notes li")[-1]
    assert page.texts(".facts dd") == ["10", "1", "0", "3"]
    assert page.all("main, script") == page.complaints() == []

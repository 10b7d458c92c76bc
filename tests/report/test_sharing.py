"""Taking a view away: as a file, through the clipboard, in the address and on paper."""

import csv
import io
import re
import shutil
import subprocess

import pytest

import armine_sql

Keys = pytest.importorskip("selenium.webdriver").Keys


@pytest.fixture
def download(driver, tmp_path):
    def rows_of(page):
        behaviour = {"behavior": "allow", "downloadPath": str(tmp_path)}
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        page.click("#download")
        file = tmp_path / "rules.csv"
        page.until(lambda: file.exists() and file.stat().st_size)
        with file.open(encoding="utf-8-sig", newline="") as text:
            return list(csv.DictReader(text))

    return rows_of


def pasted(page):
    allowed = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
    page.driver.execute_cdp_cmd("Browser.grantPermissions", allowed)
    return page.run("return navigator.clipboard.readText()")


def copied(page, button):
    page.click(button)
    page.until(lambda: page.text("#shared").startswith("Copied"))
    return pasted(page)


def test_the_csv_and_the_copy_hold_every_filtered_rule(page, download, ask):
    page.search("milk")
    rows = download(page)
    assert [int(row["Rule"]) for row in rows] == page.rule_ids()
    assert len(rows) > 50
    found = {
        (row["If"], row["Then codes"], row["store"], int(row["Baskets"]), float(row["Lift"]))
        for row in rows
    }
    assert found == set(
        ask(
            "SELECT replace(antecedent_text, ', ', ' + '), array_to_string(consequent, ' + '), "
            "store, support_count, lift FROM armine.rules "
            "WHERE contains(antecedent || consequent, '0201')"
        )
    )
    assert list(csv.DictReader(io.StringIO(copied(page, "#copy")), delimiter="\t")) == rows


def test_names_stay_text_in_a_spreadsheet(open_page, download, tmp_path):
    formulas = ["=1+1", "+SUM(A1)", "-2", "@cell", " =1"]
    others = ['7" tin, red', "two\nlines", "tab\t=1", "a;=1", "牛奶"]
    baskets = [[name, "plain"] for name in formulas + others]
    result = armine_sql.mine(None, baskets, minsup=1, consequent="plain")
    stored = [name for (name,) in result.rules.select("antecedent_text").fetchall()]
    wanted = {name if name in others else f"'{name}" for name in stored}
    assert len(wanted) == len(baskets)
    page = open_page(result.report(tmp_path / "page.html").path)
    assert {row["If"] for row in download(page)} == wanted
    rows = csv.DictReader(io.StringIO(copied(page, "#copy")), delimiter="\t")
    assert {row["If"] for row in rows} == wanted


def test_a_row_copied_by_hand_keeps_its_names_apart(page):
    page.search("pasta, sauce, parmesan")
    row = page.find("[data-rule]")
    row.click()
    page.run("getSelection().selectAllChildren(arguments[0])", row)
    page.press("c", holding=Keys.CONTROL)
    assert set(re.split(r"\t| \+ ", pasted(page).strip())[:3]) == {
        "Pasta",
        "Tomato sauce",
        "Parmesan",
    }


def test_a_view_survives_a_reload_and_travels_in_a_link(page, open_page, stores_file, tmp_path):
    page.type("search", "mil")
    page.click("#suggestions li")
    page.choose("segment", "Old Town")
    page.click("#more-filters summary")
    page.type("lift", "1.1")
    page.click("#sort-confidence")
    page.click("#sort-confidence")
    wanted = page.rule_ids()
    assert len(wanted) > 3
    view = copied(page, "#copy-link").partition("#")[2]
    page.driver.refresh()
    assert page.rule_ids() == wanted
    elsewhere = tmp_path / "copy.html"
    shutil.copy(stores_file, elsewhere)
    page = open_page(elsewhere, view)
    assert page.rule_ids() == wanted
    assert page.find("[name=lift]").is_displayed()


def test_an_address_from_another_page_is_ignored(opening, open_page, stores_file):
    wanted = opening.rule_ids()
    view = "segment=Atlantis&item=nothing&box=1_x&down=constructor&lift=high&side=%"
    assert open_page(stores_file, view).rule_ids() == wanted


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not on the PATH")
def test_paper_has_every_filtered_rule_under_headings_and_whole_charts(page, tmp_path):
    page.search("milk")
    page.click("#next")
    on_screen = page.visible_ids()
    count = int(page.text("#count").split()[0])
    assert count > 50
    command = ["pdftotext", "-layout", page.print_to(tmp_path / "page.pdf"), "-"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    sheets = text.split("\f")

    # A row is whole if it reaches its last column.
    row = re.compile(
        r"\d\N{MULTIPLICATION SIGN} +[\d,.]+ +(?:significant|unproven|adds nothing)$", re.M
    )
    assert len(row.findall(text)) == count
    with_rows = [sheet for sheet in sheets if row.search(sheet)]
    assert len(with_rows) > 1
    assert all(re.search("If +Then +store +Baskets", sheet) for sheet in with_rows)
    assert "“milk”" in text
    assert not re.search("Previous|Next|Download|Main findings", text)

    [network] = [sheet for sheet in sheets if "Items that go together" in sheet]
    assert all(item in network.partition("Items that go")[2] for item in page.network_items()[:5])
    [scatter] = [sheet for sheet in sheets if "How common, and how reliable" in sheet]
    assert "Baskets with every item" in scatter
    assert page.visible_ids() == on_screen

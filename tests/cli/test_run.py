import json
import re
import shlex
from pathlib import Path

import duckdb
import pytest

import armine_sql
from tests import oracle
from tests.cli.driving import BOOKS, ROOT, cli, database, query

ORDERS = (ROOT / "data/orders.csv", "--tid", "order_id", "--item", "product")


def basket_file(*lines):
    Path("baskets.csv").write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return "baskets.csv", "--format", "baskets"


def listed_ids(outcome):
    return [int(found) for found in re.findall(r"^ *(\d+)  .*→", outcome.out, re.MULTILINE)]


def test_results_go_into_the_database_and_a_pipe_stays_empty(books):
    outcome = cli("run", books, "--minsup", 3)
    assert (outcome.status, outcome.out) == (0, "")
    assert "Found 19 itemsets and 60 rules in 6 baskets (minsup 3 baskets)." in outcome.err
    assert query(books, "SELECT count(*) FROM armine.rules") == [(60,)]


def test_a_data_file_in_a_pipe_gives_every_rule():
    file = basket_file(*map(",".join, BOOKS))
    outcome = cli("run", *file, "--minsup", "50%", "--minconf", "75%")
    assert sorted(outcome.rules) == sorted(oracle.rules(oracle.itemsets(BOOKS, 3), "3/4"))
    assert "Read as a basket a line." in outcome.err
    assert len(cli("run", *file, "--minsup", 3, "--no-rules").rows) == 19


def test_a_condensed_run_without_rules_writes_its_closed_itemsets():
    asked = (*basket_file(*map(",".join, BOOKS)), "--minsup", 3, "--condensed", "--no-rules")
    found = {tuple(json.loads(row["items"])) for row in cli("run", *asked).rows}
    assert found == oracle.closed(oracle.itemsets(BOOKS, 3)).keys()
    assert cli("run", *asked, "--output", "closed.parquet").status == 0
    assert duckdb.read_parquet("closed.parquet").shape[0] == len(found)


def test_one_is_a_basket_and_one_point_zero_is_all(books):
    assert "(minsup 1 basket)" in cli("run", books, "--minsup", "1").err
    assert "(minsup 6 baskets)" in cli("run", books, "--minsup", "1.0").err


def test_save_only_reads_the_source(books):
    before = books.read_bytes()
    outcome = cli("run", books, "--minsup", 3, "--save", "kept.duckdb", "--quiet")
    assert (outcome.status, outcome.out, outcome.err) == (0, "", "")
    assert books.read_bytes() == before
    assert len(cli("rules", "kept.duckdb").rows) == 60


def test_show_sql_prints_exactly_what_runs(books):
    statements = []
    armine_sql.mine(books, minsup=3, into="first", show_sql=statements.append).close()
    outcome = cli("run", books, "--minsup", 3, "--into", "second", "--show-sql")
    steps = [text for text in statements if text.startswith("CREATE TEMP TABLE")]
    assert len(steps) > 5 and all(f"{text};\n" in outcome.out for text in steps)
    assert len(duckdb.extract_statements(outcome.out)) == len(statements)


def test_show_sql_stays_out_of_piped_rules():
    outcome = cli("run", *basket_file("a,b"), "--minsup", 1, "--show-sql")
    assert len(outcome.rules) == 2 and "CREATE TEMP TABLE" in outcome.err


@pytest.mark.parametrize(
    ("more", "order"), [((), "leverage"), (("--value", "quantity * price"), "item_value")]
)
def test_the_summary_has_the_best_significant_rule_of_ten_itemsets(more, order):
    outcome = cli("run", *ORDERS, "--minsup", 15, *more, "--save", "s.duckdb", terminal=True)
    assert f"The best significant rules, by {order}, one per itemset:" in outcome.out
    select = (
        f"SELECT rule_id, itemset_id, {order}, leverage, confidence FROM armine.significant_rules"
    )
    best = {}
    for rule in sorted(query("s.duckdb", select), key=lambda r: (-r[2], -r[3], -r[4], r[0])):
        best.setdefault(rule[1], rule[0])
    assert listed_ids(outcome) == list(best.values())[:10]
    assert max(map(len, outcome.out.split("Try next")[0].splitlines())) <= 80


def test_a_summary_that_fails_does_not_fail_a_run_whose_results_are_kept(books, monkeypatch):
    def out_of_memory(_):
        raise armine_sql.EngineError("Out of Memory Error.")

    monkeypatch.setattr(armine_sql.Result, "summary", out_of_memory)
    outcome = cli("run", books, "--minsup", 3)
    assert outcome.status == 0
    assert "results are whole, but their summary failed. Out of Memory" in outcome.words
    assert len(cli("rules", books).rows) == 60
    file = basket_file("a,b")
    assert len(cli("run", *file, "--minsup", 1).rules) == 2
    cli("run", *file, "--minsup", 1, terminal=True).check_refusal(1, "Out of Memory")


def test_the_next_steps_after_a_condensed_run_work(books):
    flags = ("--minsup", 3, "--condensed", "--no-rules")
    command, select = cli("run", books, *flags).err.split("Try next:\n")[1].splitlines()
    closed = oracle.closed(oracle.itemsets(BOOKS, 3))
    assert len(cli(*shlex.split(command)[1:]).rows) == len(query(books, select)) == len(closed)
    assert "Try next" not in cli("run", books, *flags, "--max-len", 1).err


def test_the_summary_says_when_nothing_is_significant_or_the_search_was_cut(books):
    outcome = cli("run", books, "--minsup", 3, "--max-len", 2, terminal=True)
    assert "No rule is significant. The best by leverage" in outcome.words
    assert "--max-len 2 may have cut the search short" in outcome.words
    assert len(listed_ids(outcome)) == 8


@pytest.mark.parametrize(
    ("file", "into", "more"),
    [
        ("armine.duckdb", "armine", ()),
        ("my shop.duckdb", "order", ()),
        ("a.db", "a", ("--no-rules",)),
    ],
)
def test_what_the_summary_suggests_works(file, into, more):
    database(file, BOOKS)
    *_, command, select = cli("run", file, "--minsup", 3, "--into", into, *more).err.splitlines()
    assert cli(*shlex.split(command)[1:]).rows
    assert query(file, select)


@pytest.mark.parametrize(
    ("baskets", "options", "advice"),
    [
        (["AB"] * 2 + ["C"] * 8, "--minsup 0.3", "together in that many baskets. Lower --minsup."),
        (["AB"], "--minsup 5", "no item is in that many baskets. Lower --minsup."),
        (["AB"] * 2, "--minsup 1% --min-count 3", "Lower --min-count."),
        (["A", "B"], "--minsup 1", "no basket holds two items. Check --tid and --item."),
        (["AB"], "--minsup 1 --max-len 1", "Raise --max-len."),
        (["AB", "AB", "A", "B"], "--minsup 1 --minconf 0.9", "is 66.6%. Lower --minconf"),
        (["AB", "AB", "A", "B"], "--top 3 --minconf 0.9", "is 66.6%. Lower --minconf"),
        (["AB", "AB", "C"], "--minsup 2 --consequent C", "--consequent"),
        (["AB", "AB", "C", "C"], "--minsup 2 --consequent C", "none meets --consequent in that"),
        (["ABC", "ABD", "AB"], "--minsup 2 --condensed --consequent A", "none meets --consequent"),
        (["ABC", "ABD", "AB"], "--minsup 2 --condensed", "only items that are in every basket"),
    ],
)
def test_with_no_rules_it_names_what_to_change(baskets, options, advice):
    outcome = cli("run", database("few.duckdb", baskets), *options.split())
    assert outcome.status == 0 and "No rules: " in outcome.err and advice in outcome.words
    assert cli("rules", "few.duckdb").rows == []


def test_segments_are_counted_and_shown():
    outcome = cli("run", *ORDERS, "--minsup", "2%", "--by", "store", terminal=True)
    assert "2,000 baskets of 4 segments" in outcome.words and "Station" in outcome.out
    assert "--save FILE" in outcome.out


def test_items_cannot_drive_the_terminal():
    file = basket_file("\x1b[2J\x07,[red]x[/red] :smile:\u202e")
    outcome = cli("run", *file, "--minsup", 1, "--exclude", "none*\x1b", terminal=True)
    outcome.check_refusal(2, "\\x1b")
    outcome = cli("run", *file, "--minsup", 1, "--quiet", terminal=True)
    assert "\\x1b[2J\\x07" in outcome.out and "[red]x[/red]" in outcome.out
    assert ":smile:\\u202e" in outcome.out and not set("\x1b\x07\u202e") & set(outcome.out)


def test_output_never_replaces_the_source():
    file = basket_file("a,b")
    Path("link.csv").symlink_to("baskets.csv")
    for target in ("baskets.csv", "link.csv"):
        cli("run", *file, "--minsup", 1, "-o", target).check_refusal(
            2, "not an earlier output", "--replace"
        )
    assert cli("run", *file, "--minsup", 1, "--save", "s.duckdb", "-o", "r.json").status == 0
    cli("rules", "s.duckdb", "-o", "baskets.csv").check_refusal(
        2, "not an earlier output", "--replace"
    )
    assert Path("baskets.csv").read_text() == "a,b\n"
    assert duckdb.sql("SELECT count(*) FROM 'r.json'").fetchall() == [(2,)]


def test_progress_appears_only_on_a_terminal(books):
    watched = cli("run", books, "--minsup", 3, watched=True)
    passes = re.findall(r"Pass (\d) +(\d+) frequent itemset", watched.err)
    assert passes[:4] == [("1", "5"), ("2", "8"), ("3", "5"), ("4", "1")] and watched.out == ""
    assert "Pass" not in cli("run", books, "--minsup", 3).err
    assert cli("run", books, "--minsup", 3, "--quiet", watched=True).err == ""

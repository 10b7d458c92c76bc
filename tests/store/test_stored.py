"""What results keep of a run, and which run a result shows."""

import itertools

import duckdb
import pytest

import armine_sql
from tests.cli.driving import cli

SECRET = "hunter2"


@pytest.fixture
def shop(tmp_path):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE sales (tid INT, item TEXT, password TEXT)")
        con.execute("INSERT INTO sales VALUES (1, 'a', 'x'), (1, 'b', 'x')")
    return path


@pytest.mark.parametrize(
    ("flag", "text"),
    [
        ("--query", f"SELECT tid, item FROM sales WHERE item <> '{SECRET}'"),
        ("--filter", f"password <> '{SECRET}'"),
        ("--filter", f"md5(item || '{SECRET}') > '0'"),
    ],
)
def test_a_secret_is_not_stored_and_is_given_again_for_examples(shop, tmp_path, flag, text):
    saved = tmp_path / "saved.duckdb"
    value = f"length(sha256('{SECRET}'))"
    assert (
        cli("run", shop, "--minsup", 1, flag, text, "--value", value, "--save", saved).status == 0
    )
    assert SECRET.encode() not in saved.read_bytes()
    assert cli("run", shop, "--minsup", 1, flag, text).status == 0
    [rule, _] = cli("rules", shop).rows
    assert f"Give {flag} again" in cli("explain", shop, rule["rule_id"], "--trust-sql").words
    told = cli("explain", shop, rule["rule_id"], flag, text).words
    assert "rule holds" in told and "changed" not in told and SECRET not in told


def test_printed_sql_has_no_password(shop):
    shown = cli("run", shop, "--minsup", 1, "--filter", f"password <> '{SECRET}'", "--show-sql")
    assert "password <> '***'" in shown.out and SECRET not in shown.words


def test_a_result_says_that_its_run_was_replaced(con, tmp_path):
    first = armine_sql.mine(con, [["a", "b"]], minsup=1)
    beside = armine_sql.mine(con, [["a", "b"]], minsup=1, into="other")
    opened, relation, rows = armine_sql.open_result(con), first.itemsets, first.list_rules()
    armine_sql.mine(con, [["c"]], minsup=1)
    for question in (
        lambda: first.rules,
        lambda: first.explain(1),
        lambda: first.recommend(["a"]),
        lambda: first.export(tmp_path / "rules.csv"),
        first.summary,
        first.to_mlxtend,
        first.list_itemsets,
        rows.fetchall,
        rows.df,
    ):
        with pytest.raises(armine_sql.ResultError, match="was replaced"):
            question()
    with pytest.raises(duckdb.Error, match="was replaced"):
        relation.fetchall()
    assert "was replaced" in repr(first)
    assert opened.items.select("item").fetchall() == [("c",)]
    assert len(beside.rules) == 2


QUESTIONS = {
    "summary": lambda result, _: result.summary().headline.split(" baskets")[0],
    "explain": lambda result, _: str(result.explain(1, examples=0)),
    "recommend": lambda result, _: result.recommend(["a"]).fetchall(),
    "match": lambda result, _: result.match([["a", "b"], ["a"]], summary=True).fetchall(),
    "report": lambda result, folder: result.report(folder / "page.html", limit=1).scope,
}


def overtaken(con, times):
    """A result that another run replaces after each of these numbers of statements."""
    armine_sql.mine(con, [["a", "c", "d"]] * 5 + [["e"]] * 2, minsup=1)
    result, other, statements = armine_sql.open_result(con), con.cursor(), itertools.count()

    def meanwhile(_):
        if next(statements) in times:
            armine_sql.mine(other, [["a", "b"]] * 3 + [["c"]], minsup=1)

    result.stored.engine.on_sql = meanwhile
    return result


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_an_answer_is_of_one_run_though_another_publishes_meanwhile(con, tmp_path, question):
    before = question(overtaken(con, ()), tmp_path)
    after = question(overtaken(con, [0]), tmp_path)
    assert before != after
    for statement in (3, 5, 6, 7):
        assert question(overtaken(con, [statement]), tmp_path) == after


def test_results_that_never_rest_are_refused(con):
    with pytest.raises(armine_sql.ResultError, match="kept replacing"):
        overtaken(con, range(1000)).summary()

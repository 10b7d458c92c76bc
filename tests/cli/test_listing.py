import json
from fnmatch import fnmatchcase

import pytest

from tests import oracle
from tests.cli.driving import BOOKS, cli, database, query

TIES = "leverage DESC, confidence DESC, rule_id"


def ids(outcome, column="rule_id"):
    return [(int(row[column]),) for row in outcome.rows]


@pytest.mark.parametrize(
    ("options", "select"),
    [
        ((), f"rules ORDER BY {TIES}"),
        (("--sort", "LIFT"), f"rules ORDER BY lift DESC, {TIES}"),
        (("--sort", "fisher_p"), f"rule_measures ORDER BY fisher_p, {TIES}"),
        (
            ("--sort", "antecedent_size,phi asc", "--where", "not redundant or f11 > 20 -- note"),
            "rule_measures WHERE NOT redundant OR f11 > 20 "
            f"ORDER BY antecedent_size DESC, phi, {TIES}",
        ),
        (
            ("--where", "consequent_text = 'Milk'", "--sort", "antecedent_text"),
            f"rules WHERE consequent_text = 'Milk' ORDER BY antecedent_text, {TIES}",
        ),
        (("--significant",), f"significant_rules ORDER BY {TIES}"),
        (
            ("--significant", "--sort", "jaccard"),
            "rule_measures WHERE rule_id IN (SELECT rule_id FROM armine.significant_rules) "
            f"ORDER BY jaccard DESC, {TIES}",
        ),
        (
            ("--one-per-itemset", "--where", "confidence < 0.5", "--sort", "lift"),
            "(SELECT DISTINCT ON (itemset_id) * FROM armine.rules WHERE confidence < 0.5 "
            f"ORDER BY lift DESC, {TIES}) ORDER BY lift DESC, {TIES}",
        ),
    ],
)
def test_rules_equal_a_query_on_the_views(shop, options, select):
    expected = query(shop, f"USE armine; SELECT rule_id FROM {select}".replace("armine.", ""))
    everything, few = cli("rules", shop, *options), cli("rules", shop, *options, "--limit", 7)
    assert len(expected) > 7 and ids(everything) == expected
    assert (ids(few), few.rules) == (expected[:7], everything.rules[:7])
    assert list(few.rows[0]) == list(everything.rows[0])


def test_the_least_p_value_comes_first(shop):
    rows = cli("rules", shop, "--significant", "--sort", "p_value").rows
    values = [float(row["p_value"]) for row in rows]
    assert values == sorted(values) and values[0] < values[-1] <= 0.05


def test_a_measure_that_is_named_is_listed(shop):
    options = ("--measure", "kappa", "--where", "cosine > 0 and antecedent_text <> 'phi'")
    [row] = cli("rules", shop, *options, "--limit", 1).rows
    select = f"SELECT cosine, kappa FROM armine.rule_measures WHERE rule_id = {row['rule_id']}"
    assert list(row)[-3:] == ["rule_key", "cosine", "kappa"]
    assert query(shop, select) == [(float(row["cosine"]), float(row["kappa"]))]


@pytest.mark.parametrize(
    "templates",
    [
        {"antecedent": ["1*", "20"]},
        {"consequent": ["*0"], "exclude": ["11"]},
        {"contains": ["10", "2*"]},
        {"antecedent": ["1*"], "consequent": ["2*"], "contains": ["21"]},
    ],
)
def test_templates_equal_filtering_every_rule(templates):
    names = [10, 11, 12, 20, 21, 30]
    baskets = [[names[item] for item in basket] for basket in oracle.random_baskets(3, 80, 6)]
    cli("run", database("r.duckdb", baskets), "--minsup", 1, "-q")

    def hit(item, patterns):
        return any(fnmatchcase(str(item), pattern) for pattern in patterns)

    expected = {
        (left, right)
        for left, right in oracle.rules(oracle.itemsets(baskets, 1))
        if all(hit(item, templates.get("antecedent", "*")) for item in left)
        and all(hit(item, templates.get("consequent", "*")) for item in right)
        and all(any(hit(i, [one]) for i in left + right) for one in templates.get("contains", ()))
        and not any(hit(item, templates.get("exclude", ())) for item in left + right)
    }
    flags = [word for key, some in templates.items() for one in some for word in (f"--{key}", one)]
    assert expected and sorted(cli("rules", "r.duckdb", *flags).rules) == sorted(expected)


def test_itemsets_of_each_kind(books):
    cli("run", books, "--minsup", 3, "-q")
    frequent = oracle.itemsets(BOOKS, 3)
    with_a_not_t = {items: n for items, n in frequent.items() if "A" in items and "T" not in items}
    for options, expected in {
        (): frequent,
        ("--closed",): oracle.closed(frequent),
        ("--maximal",): oracle.maximal(frequent),
        ("--generator",): oracle.generators(frequent, 6),
        ("--contains", "A", "--exclude", "T"): with_a_not_t,
    }.items():
        rows = cli("itemsets", books, *options).rows
        found = {tuple(json.loads(row["items"])): int(row["support_count"]) for row in rows}
        assert found == expected and list(found.values()) == sorted(found.values(), reverse=True)
    [longest] = cli("itemsets", books, "--sort", "size", "--limit", 1).rows
    assert json.loads(longest["items"]) == list("ACTW")


def test_itemsets_show_their_labels(shop):
    [row] = cli("itemsets", shop, "--where", "size = 2", "--limit", 1).rows
    assert sorted(row["items_text"].split(", ")) == ["Bread", "Butter"]
    assert "Butter" in cli("itemsets", shop, "--contains", "Bread", terminal=True).out


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_terminal_gets_a_screenful_that_fits(shop, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    outcome = cli("rules", shop, "--significant", "--measure", "phi", terminal=True)
    header = outcome.out.split("\n")[0].split()
    assert {"id", "rule", "count", "confidence", "lift", "leverage", "phi"} <= set(header)
    assert ("p_value" in header) == (width == 120)
    assert outcome.out.count("→") == 20 and "the first 20" in outcome.err
    assert max(map(len, outcome.out.splitlines())) <= width and "…" not in outcome.out


def test_a_table_too_wide_for_the_terminal_cuts_no_number(shop):
    measures = ["chi_squared", "collective_strength", "odds_ratio", "fisher_p", "zhangs_metric"]
    options = ["--limit", 1, *(f"--measure={measure}" for measure in measures)]
    [row] = cli("rules", shop, *options).rows
    header, _, first, *_ = cli("rules", shop, *options, terminal=True).out.splitlines()
    assert header.split()[-5:] == measures
    assert list(map(float, first.split()[-5:])) == [float(f"{float(row[m]):.3g}") for m in measures]


def test_a_limit_on_a_terminal_is_the_users_own(shop):
    outcome = cli("rules", shop, "--limit", 25, terminal=True)
    assert (outcome.out.count("→"), outcome.err) == (25, "")
    assert "Nothing to list" in cli("rules", shop, "--where", "lift < 0", terminal=True).err


@pytest.mark.parametrize(
    ("arguments", "status", "phrase"),
    [
        ("rules --sort lfit", 2, "Did you mean lift?"),
        ("rules --measure jacard", 2, "Did you mean jaccard?"),
        ("rules --where lfit>1", 1, "lfit"),
        ("rules --where lift>", 1, "syntax error"),
        ("rules --limit -1", 2, "--limit -1"),
        ("rules --consequent Mlik", 2, "Did you mean 'Milk'?"),
        ("rules --into other", 1, "no results in the schema other"),
        ("rules --output rules.txt", 2, ".parquet"),
        ("rules --output absent/rules.csv", 2, "folder that does not exist"),
        ("itemsets --closed --maximal", 2, "Give one of them"),
    ],
)
def test_mistakes(shop, arguments, status, phrase):
    cli(*arguments.split(), shop).check_refusal(status, phrase)

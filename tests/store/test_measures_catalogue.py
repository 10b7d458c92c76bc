"""Each measure against published values, and each claim that the catalogue makes about it."""

import functools
import itertools
import math
from fractions import Fraction

import duckdb
import pytest
import sqlglot
from sqlglot import exp

from armine_sql.store.measures.catalogue import BASIC, CLOSED_FORM, MEASURES, SHORTHANDS, Property
from armine_sql.store.measures.expressions import expression
from tests.store.contingency import measures_of, random_tables, store

TEN_BILLION = 10**10
SMALL = list(itertools.product(range(1, 5), range(4), range(4), range(4)))
EXTREME = list(
    itertools.product([1, TEN_BILLION], *[[0, 1, 10**5, TEN_BILLION]] * 2, [0, 1, TEN_BILLION])
)
ORDINARY = random_tables(200, 3000)
CHANGES = {
    Property.SYMMETRIC: lambda f11, f10, f01, f00: (f11, f01, f10, f00),
    Property.INVERSION: lambda f11, f10, f01, f00: (f00, f01, f10, f11),
    Property.NULL: lambda f11, f10, f01, f00: (f11, f10, f01, f00 + 700),
}


@pytest.fixture(scope="module")
def edge_rows():
    with duckdb.connect() as con:
        return measures_of(con, SMALL + EXTREME + ORDINARY)


@pytest.fixture(scope="module")
def changed_rows():
    with duckdb.connect() as con:
        changed = {
            key: measures_of(con, [change(*table) for table in ORDINARY])
            for key, change in CHANGES.items()
        }
        return measures_of(con, ORDINARY), changed


@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_has_the_properties_claimed_and_no_others(name, changed_rows):
    before, changed = changed_rows
    expected = pytest.approx([row[name] for row in before], rel=1e-9, abs=1e-13)
    kept = {key for key, after in changed.items() if [row[name] for row in after] == expected}
    if name in (
        "boost",
        "lic",
    ):  # only a longer rule shows them asymmetric: see test_measures_views
        kept.remove(Property.SYMMETRIC)
    assert kept == set(MEASURES[name].properties)


@pytest.mark.parametrize("name", MEASURES)
def test_a_measure_stays_in_its_range_and_is_never_nan(name, edge_rows):
    measure = MEASURES[name]
    values = [row[name] for row in edge_rows if row[name] is not None]
    assert len(values) > len(edge_rows) / 2
    assert [v for v in values if not measure.low - 1e-12 <= v <= measure.high + 1e-12] == []


def divide(x, y):
    if x is None or y is None or x == y == 0:
        return None
    return x / y if y else math.copysign(math.inf, x)


def exact(formula, terms):
    """A formula's value in fractions, where x/0 is infinity and 0/0 is None."""
    functions = {
        "SQRT": lambda x: Fraction(math.isqrt(int(x * 10**80)), 10**40),
        "ABS": abs,
        "GREATEST": max,
        "LEAST": min,
        "LOG": lambda base, x: Fraction(math.log(x, base)),
        "INFO": lambda x, y: x * Fraction(math.log1p(x / y - 1) if 2 * x > y else math.log(x / y)),
    }
    operators = {"add": "__add__", "sub": "__sub__", "mul": "__mul__", "neg": "__neg__"}

    def value(node):
        if isinstance(node, exp.Column):
            known = node.name in terms
            inner = SHORTHANDS.get(node.name) or (not known and MEASURES[node.name].formula)
            return terms[node.name] if known else exact(inner, terms)
        if isinstance(node, exp.Literal):
            return Fraction(node.name)
        parts = [value(child) for child in node.iter_expressions()]
        if isinstance(node, exp.Div):
            return divide(*parts)
        if isinstance(node, exp.Paren) or None in parts:
            return None if None in parts else parts[0]
        if node.key in operators:
            return getattr(parts[0], operators[node.key])(*parts[1:])
        function = (node.name if isinstance(node, exp.Anonymous) else node.key).upper()
        return Fraction(0) if function == "INFO" and not parts[0] else functions[function](*parts)

    return value(parsed(formula))


@functools.cache
def parsed(formula):
    return sqlglot.parse_one(formula, "duckdb")


def terms_of(row):
    f11, f10, f01, f00 = (Fraction(row[cell]) for cell in ("f11", "f10", "f01", "f00"))
    margins = {"f1x": f11 + f10, "f0x": f01 + f00, "fx1": f11 + f01, "fx0": f10 + f00}
    return {"f11": f11, "f10": f10, "f01": f01, "f00": f00, "N": f11 + f10 + f01 + f00, **margins}


@pytest.mark.parametrize("measure", BASIC + CLOSED_FORM, ids=lambda measure: measure.name)
def test_the_sql_equals_the_formula_in_exact_arithmetic(measure, edge_rows):
    # At ten billion baskets, the logarithm of a ratio very near 1 keeps fewer digits.
    tolerance = 1e-6 if measure.name == "mutual_information" else 1e-9
    for row in edge_rows[: len(SMALL + EXTREME)]:
        value = exact(measure.formula, terms_of(row))
        expected = None if value is None else pytest.approx(float(value), 1e-9, tolerance)
        assert row[measure.name] == expected, terms_of(row)


def raise_on_zero(node):
    if isinstance(node, exp.Div):
        divisor = node.expression.transform(raise_on_zero).sql("duckdb")
        strict = f"CASE WHEN {divisor} = 0 THEN error('division by zero') ELSE {divisor} END"
        dividend = node.this.transform(raise_on_zero)
        return exp.Div(this=dividend, expression=sqlglot.parse_one(strict, "duckdb"), safe=True)
    return node


@pytest.mark.parametrize("measure", BASIC + CLOSED_FORM, ids=lambda measure: measure.name)
def test_an_expression_never_divides_by_zero(con, measure, edge_rows):
    """PostgreSQL and Spark raise on that. The setting makes a bad logarithm or root raise too."""
    store(con, SMALL)
    con.execute("SET ieee_floating_point_ops = false")
    strict = parsed(expression(measure.name).text).transform(raise_on_zero).sql("duckdb")
    values = con.execute(f"SELECT {strict} FROM _armine_rules ORDER BY rule_id").fetchall()
    assert values == [(row[measure.name],) for row in edge_rows[: len(SMALL)]]


def test_equal_ratios_are_equal_doubles(con):
    tables = [(3 * n, 4 * n, 10 * n, 32 * n) for n in range(1, 3000, 7)]
    rows = measures_of(con, tables, "support, confidence, lift, leverage, conviction")
    assert len({tuple(row.values()) for row in rows}) == 1


def test_tea_and_coffee_and_the_two_inverted_tables(con):
    tables = [(150, 50, 650, 150), (880, 50, 50, 20), (20, 50, 50, 880)]
    tea, common, rare = measures_of(con, tables)
    assert (tea["confidence"], tea["lift"], tea["phi"]) == (0.75, 0.9375, -0.0625)
    assert (round(common["lift"], 2), round(common["cosine"], 3)) == (1.02, 0.946)
    assert (round(rare["lift"], 2), round(rare["cosine"], 3)) == (4.08, 0.286)
    assert common["phi"] == rare["phi"] == pytest.approx(0.232, abs=5e-4)


def test_measures_that_arules_lacks_or_computes_otherwise(con):
    """Their definitions, in the probabilities of the tea and coffee table."""
    [row] = measures_of(con, [(150, 50, 650, 150)])
    agree, by_chance = 0.15 + 0.15, 0.2 * 0.8 + 0.8 * 0.2
    expected = {
        "all_confidence": 0.15 / 0.8,
        "causal_confidence": (0.15 / 0.2 + 0.15 / 0.2) / 2,
        "causal_support": agree,
        "collective_strength": agree / by_chance * (1 - by_chance) / (1 - agree),
        "interest": 0.15 / (0.2 * 0.8),
        "least_contradiction": (0.15 - 0.05) / 0.8,
        "zhangs_metric": (0.75 - 0.65 / 0.8) / max(0.75, 0.65 / 0.8),
    }
    assert {name: row[name] for name in expected} == pytest.approx(expected)

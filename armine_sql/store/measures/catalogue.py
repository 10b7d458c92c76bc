"""Every measure of a rule, declared once: the views and the manual are generated from this."""

from dataclasses import dataclass
from enum import Flag, auto
from math import inf


class Property(Flag):
    """A change to the contingency table that leaves a measure as it was."""

    NONE = 0
    SYMMETRIC = auto()  # swapping the two sides
    INVERSION = auto()  # swapping presence and absence on both sides
    NULL = auto()  # adding baskets that hold neither side


@dataclass(frozen=True)
class Measure:
    name: str
    formula: str
    low: float
    high: float
    properties: Property = Property.NONE

    @property
    def range(self) -> str:
        return f"[{self.low:g}, {self.high:g}]"

    @property
    def row(self) -> tuple[str | bool, ...]:
        """As the view `measures` shows it."""
        return self.name, self.formula, self.range, *(one in self.properties for one in Property)


# In a formula, f11, f10, f01 and f00 are the cells of the contingency table, antecedent first;
# f1x, f0x, fx1 and fx0 are its margins, and N is its total. These follow from them:
SHORTHANDS = {
    "D": "f11 * f00 - f10 * f01",
    "e11": "f1x * fx1 / N",
    "e10": "f1x * fx0 / N",
    "e01": "f0x * fx1 / N",
    "e00": "f0x * fx0 / N",
}

_S, _I, _N = Property.SYMMETRIC, Property.INVERSION, Property.NULL

# The measures that the plain `rules` view shows.
BASIC = (
    Measure("support", "f11 / N", 0, 1, _S),
    Measure("confidence", "f11 / f1x", 0, 1, _N),
    Measure("lift", "f11 * N / (f1x * fx1)", 0, inf, _S),
    Measure("leverage", "(f11 * N - f1x * fx1) / (N * N)", -0.25, 0.25, _S | _I),
    Measure("conviction", "f1x * fx0 / (N * f10)", 0, inf),
)

CLOSED_FORM = (
    Measure("added_value", "D / (N * f1x)", -1, 1),
    Measure("all_confidence", "f11 / greatest(f1x, fx1)", 0, 1, _S | _N),
    Measure("causal_confidence", "(f11 / f1x + f00 / fx0) / 2", 0, 1),
    Measure("causal_support", "(f11 + f00) / N", 0, 1, _S | _I),
    Measure("centered_confidence", "added_value", -1, 1),
    Measure("certainty", "D / (f1x * fx0)", -inf, 1),
    Measure("chi_squared", "N * D * D / (f1x * f0x * (fx1 * fx0))", 0, inf, _S | _I),
    Measure(
        "collective_strength",
        "(f11 + f00) * (e10 + e01) / ((e11 + e00) * (f10 + f01))",
        0,
        inf,
        _S | _I,
    ),
    Measure("confirmed_confidence", "(f11 - f10) / f1x", -1, 1, _N),
    Measure("cosine", "sqrt(f11 * f11 / (f1x * fx1))", 0, 1, _S | _N),
    Measure("counterexample", "(f11 - f10) / f11", -inf, 1, _N),
    Measure("coverage", "f1x / N", 0, 1),
    Measure("doc", "D / (f1x * f0x)", -1, 1, _I),
    Measure("gini", "2 * D * D / (N * N * f1x * f0x)", 0, 0.5, _I),
    Measure(
        "goodman_kruskal_lambda",
        "(least(fx1, fx0) - least(f11, f10) - least(f01, f00)) / least(fx1, fx0)",
        0,
        1,
        _I,
    ),
    Measure("imbalance", "abs(f10 - f01) / (f1x + f01)", 0, 1, _S | _N),
    Measure("implication_index", "(f10 - e10) / sqrt(e10)", -inf, inf),
    Measure("importance", "log10((f11 + 1) * (f0x + 2) / ((f01 + 1) * (f1x + 2)))", -inf, inf),
    Measure("interest", "lift", 0, inf, _S),
    Measure("j_measure", "greatest(0, info(f11, e11) + info(f10, e10)) / N", 0, 1),
    Measure("jaccard", "f11 / (f1x + f01)", 0, 1, _S | _N),
    Measure("kappa", "2 * D / (f1x * fx0 + fx1 * f0x)", -1, 1, _S | _I),
    Measure("kulczynski", "f11 * (f1x + fx1) / (2 * f1x * fx1)", 0, 1, _S | _N),
    Measure("laplace", "(f11 + 1) / (f1x + 2)", 0, 1, _N),
    Measure("least_contradiction", "(f11 - f10) / fx1", -inf, 1, _N),
    Measure("lerman", "D / sqrt(N * f1x * fx1)", -inf, inf, _S),
    Measure("max_confidence", "f11 / least(f1x, fx1)", 0, 1, _S | _N),
    Measure(
        "mutual_information",
        "greatest(0, info(f11, e11) + info(f10, e10) + info(f01, e01) + info(f00, e00))"
        " / abs(greatest(info(f1x, N) + info(f0x, N), info(fx1, N) + info(fx0, N)))",
        0,
        1,
        _S | _I,
    ),
    Measure("odds_ratio", "f11 * f00 / (f10 * f01)", 0, inf, _S | _I),
    Measure("phi", "D / sqrt(f1x * f0x * (fx1 * fx0))", -1, 1, _S | _I),
    Measure("ralambondrainy", "f10 / N", 0, 1),
    Measure("relative_risk", "f11 * f0x / (f01 * f1x)", 0, inf),
    Measure("rhs_support", "fx1 / N", 0, 1),
    Measure(
        "rld",
        "greatest(D / least(f1x * fx0, f0x * fx1), -D / least(f1x * fx1, f0x * fx0))",
        0,
        1,
        _S | _I,
    ),
    Measure("rule_power_factor", "f11 * f11 / (N * f1x)", 0, 1),
    Measure("sebag", "f11 / f10", 0, inf, _N),
    Measure("varying_liaison", "D / (f1x * fx1)", -1, inf, _S),
    Measure("yule_q", "D / (f11 * f00 + f10 * f01)", -1, 1, _S | _I),
    Measure(
        "yule_y",
        "(sqrt(f11 * f00) - sqrt(f10 * f01)) / (sqrt(f11 * f00) + sqrt(f10 * f01))",
        -1,
        1,
        _S | _I,
    ),
    Measure("zhangs_metric", "D / greatest(f11 * f0x, f01 * f1x)", -1, 1),
    # arules 1.7.14 computes these four in ways of its own. Its values are kept for comparison.
    Measure("arules_casual_confidence", "1 - f10 * (f1x + fx1) / (N * f1x * fx1)", 0, 1),
    Measure("arules_casual_support", "(f1x + fx1 - 2 * f10) / N", -1, 2),
    Measure(
        "arules_collective_strength",
        "f11 * f00 * N * (e10 + e01) / ((f1x * fx1 + f0x + fx0) * (f10 + f01))",
        0,
        inf,
        _S,
    ),
    Measure("arules_least_contradiction", "f11 / fx1", 0, 1, _N),
)

# F is what f11 would be by chance, given the margins: a hypergeometric variable.
HYPERGEOMETRIC = (
    Measure("fisher_p", "P(F >= f11)", 0, 1, _S | _I),
    Measure("hyper_confidence", "P(F < f11)", 0, 1, _S | _I),
    Measure("hyper_lift", "f11 / percentile_99", 0, inf, _S),
)

# These need more than the rule's own counts: simpler rules, basket sizes or the run's thresholds.
CONTEXTUAL = (
    Measure("adjusted_lift", "lift / size_lift", 0, inf, _S),
    Measure("boost", "confidence / simpler_confidence", 0, inf),
    Measure("improvement", "confidence - simpler_confidence", -1, 1),
    Measure("lic", "boost", 0, inf),
    Measure("std_lift", "(f11 - least_f11) / (least(f1x, fx1) - least_f11)", 0, 1),
)

MEASURES = {m.name: m for m in (*BASIC, *CLOSED_FORM, *HYPERGEOMETRIC, *CONTEXTUAL)}
CELLS = ("f11", "f10", "f01", "f00")
FURTHER = tuple(key for key, measure in MEASURES.items() if measure not in BASIC)
# What `rule_measures` has beyond `rules`.
MEASURED_COLUMNS = (*CELLS, *FURTHER, "redundant")

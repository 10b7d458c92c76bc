import csv
import random
import re
from collections import Counter

import pandas as pd
import pytest

import armine_sql
from armine_sql.errors import ArmineError
from tests.sources.reading import DATA, opened


def labels(con, numbers, rule):
    """Each number with the range that it fell in."""
    source, rows = opened(con, pd.DataFrame({"x": numbers}), bins=f"x={rule}")
    return [(row["x"], row[source.item] and row[source.item][2:]) for row in rows]


def sizes(con, numbers, rule):
    return Counter(label for _, label in labels(con, numbers, rule))


def test_a_cut_point_belongs_to_the_range_above_it(con):
    assert sizes(con, [21.9, 22, 65, None], "22,65") == Counter(
        ["(-inf,22)", "[22,65)", "[65,inf)", None]
    )
    assert sizes(con, [0, 21, 22], "very young,22,older") == {"very young": 2, "older": 1}
    assert sizes(con, pd.Series([0.7], dtype="float32"), "0.7") == {"[0.7,inf)": 1}


def test_equal_width_and_equal_frequency(con):
    numbers = [0, 1, 2, 3, 4, 5, 6, 100]
    assert sizes(con, numbers, "width:2") == {"[0,50)": 7, "[50,100]": 1}
    assert sizes(con, numbers, "frequency:2") == {"[0,4)": 4, "[4,100]": 4}


def test_tied_borders_merge_and_the_common_value_gets_its_own_range(con):
    assert sizes(con, [0] * 92 + [*range(5, 13)], "frequency:4") == {"[0,5)": 92, "[5,12]": 8}
    assert sizes(con, [*range(8)] + [40] * 92, "frequency:4") == {"[0,40)": 8, "[40,40]": 92}
    assert sizes(con, [3, 3], "width:4") == sizes(con, [3, 3], "frequency:4") == {"[3,3]": 2}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("method", ["width", "frequency"])
def test_every_number_lies_within_its_one_label(con, seed, method):
    chance = random.Random(seed)
    scale, offset = 10.0 ** chance.randint(-9, 9), chance.choice([0, -3, 1e6])
    numbers = [
        round(chance.expovariate(1), chance.randint(0, 9)) * scale + offset for _ in range(60)
    ]
    count = chance.randint(2, 9)
    found = labels(con, numbers, f"{method}:{count}")
    assert len(found) == len(numbers)
    assert len({label for _, label in found}) <= count
    for number, label in found:
        low, high, bracket = re.fullmatch(r"\[(.+),(.+)(.)", label).groups()
        assert float(low) <= number < float(high) or (bracket == "]" and number == float(high))


@pytest.mark.parametrize(
    ("bins", "message"),
    [
        ("age", "not understood"),
        ("age=young,22", "not understood"),
        ("age=22,old", "not understood"),
        ("age=65,22", "rising order"),
        ("age=width:1", "2 to 1,000"),
        (["age=1", "AGE=2"], "twice"),
        ("id=5", "keeps out"),
        ("home=5", "is no number"),
        ("height=5", "no column"),
    ],
)
def test_bad_bins_are_refused(con, bins, message):
    with pytest.raises(ArmineError, match=message):
        opened(con, DATA / "census.csv", ignore="id", bins=bins)


def test_a_star_cuts_every_other_numeric_column(con):
    source, _ = opened(con, DATA / "census.csv", ignore="id", bins=["*=width:2", "cars=1"])
    assert source.notes[1:] == (
        "Cut age into [18,49), [49,80].",
        "Cut cars into (-inf,1), [1,inf).",
        "Cut income into [6000,48000), [48000,90000].",
    )


def test_a_census_from_table_to_labelled_ranges_to_rules(con):
    bins = ["age=very young,22,adult,65,senior", "income=low,20000,middle,60000,high"]
    result = armine_sql.mine(con, DATA / "census.csv", minsup=4, ignore="id", null="?", bins=bins)
    rules = result.pairs.select("antecedent_text, consequent_text, support_count, confidence")
    found = {(left, right): (count, share) for left, right, count, share in rules.fetchall()}

    with (DATA / "census.csv").open() as file:
        people = list(csv.DictReader(file))
    poor = [person for person in people if int(person["income"].rstrip("$")) < 20000]
    young = sum(int(person["age"]) <= 21 for person in poor)
    assert found["income=low", "age=very young"] == (young, pytest.approx(young / len(poor)))
    assert found["income=high", "cars=2"] == (5, 1.0)
    assert not any("id=" in side or "?" in side for sides in found for side in sides)

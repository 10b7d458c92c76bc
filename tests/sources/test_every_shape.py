"""The same random baskets, written in every shape and container, are read back as they were."""

import csv
import gzip
import io
import json
import random
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import armine_sql
from tests.sources.reading import bag, read

ITEMS = ["007", "7", "NA", "牛奶", "O'Brien", "a,b", "x;y", 'say "hi"', "rye bread", "tid", "item"]


def random_baskets(seed):
    chance = random.Random(seed)
    return [chance.sample(ITEMS, chance.randint(1, 5)) for _ in range(chance.randint(10, 40))]


def long(baskets):
    rows = [[n % 3, n // 3, item] for n, basket in enumerate(baskets) for item in basket]
    return ["till", "sale", "sku"], rows, {"tid": ["till", "sale"], "item": "sku"}


def onehot(baskets):
    rows = [[n, *(item in basket for item in ITEMS)] for n, basket in enumerate(baskets)]
    return ["id", *ITEMS], rows, {"format": "onehot", "tid": "id"}


def quantities(baskets):
    rows = [[len(basket) * (item in basket) for item in ITEMS] for basket in baskets]
    return ITEMS, rows, {"format": "onehot"}


def lists(baskets):
    return ["sale", "cart"], list(enumerate(baskets)), {}


def ragged(baskets):
    return None, baskets, {"format": "baskets"}


def padded(baskets):
    return None, [(basket + [""] * 5)[:5] for basket in baskets], {"format": "baskets"}


def as_text(header, rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows([header, *rows] if header else rows)
    return out.getvalue().encode()


def as_records(header, rows):
    return [dict(zip(header, row, strict=True)) for row in rows]


def as_arrow(header, rows):
    return pa.Table.from_pylist(as_records(header, rows))


def as_workbook(header, rows):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [header, *rows] if header else rows:
        book.active.append(row)
    book.save(out)
    return out.getvalue()


def as_parquet(header, rows):
    out = io.BytesIO()
    pq.write_table(as_arrow(header, rows), out)
    return out.getvalue()


TEXT_FILES = {
    "csv": as_text,
    "tsv": lambda *table: as_text(*table, delimiter="\t"),
    "csv.gz": lambda *table: gzip.compress(as_text(*table, delimiter=";")),
    "xlsx": as_workbook,
}
TYPED_FILES = {
    "parquet": as_parquet,
    "json": lambda *table: json.dumps(as_records(*table), indent=1).encode(),
    "jsonl": lambda *table: "\n".join(map(json.dumps, as_records(*table))).encode(),
}
FRAMES = {
    "pandas": lambda *table: pd.DataFrame(as_records(*table)),
    "polars": lambda *table: pl.from_arrow(as_arrow(*table)),
    "lazy polars": lambda *table: pl.from_arrow(as_arrow(*table)).lazy(),
    "arrow": as_arrow,
    "arrow stream": lambda *table: as_arrow(*table).to_reader(),
}
FILES = TEXT_FILES | TYPED_FILES
WAYS = [(shape, kind) for shape in (long, onehot, quantities) for kind in FILES | FRAMES]
WAYS += [(shape, kind) for shape in (ragged, padded) for kind in TEXT_FILES]
WAYS += [(lists, kind) for kind in TYPED_FILES | FRAMES]


def written(shape, kind, baskets, saved):
    header, rows, options = shape(baskets)
    content = (FILES | FRAMES)[kind](header, rows)
    return saved(content, f"data.{kind}") if kind in FILES else content, options


@pytest.mark.parametrize(("shape", "kind"), WAYS)
def test_baskets_survive(con, saved, shape, kind):
    for seed in range(2):
        baskets = random_baskets(f"{shape.__name__} {kind} {seed}")
        source, options = written(shape, kind, baskets, saved)
        assert read(con, source, **options) == bag(*baskets)


@pytest.mark.parametrize(("shape", "kind"), WAYS[::5])
def test_itemsets_are_those_of_brute_force(saved, shape, kind):
    baskets = random_baskets(kind)
    subsets = (combinations(sorted(basket), size) for basket in baskets for size in range(1, 6))
    counts = Counter(subset for group in subsets for subset in group)
    source, options = written(shape, kind, baskets, saved)
    with duckdb.connect() as con:
        result = armine_sql.mine(con, source, minsup=3, rules=False, **options)
        found = result.itemsets.select("items, support_count").fetchall()
    assert {tuple(items): n for items, n in found} == {s: n for s, n in counts.items() if n >= 3}


@pytest.mark.parametrize("kind", FILES)
def test_standard_input_is_recognised_by_its_content(con, monkeypatch, kind):
    baskets = random_baskets(kind)
    header, rows, options = long(baskets)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FILES[kind](header, rows))))
    assert read(con, Path("-"), **options) == bag(*baskets)


@pytest.mark.parametrize("seed", range(3))
def test_baskets_survive_as_lists_asc_and_arff(con, saved, seed):
    baskets = [*random_baskets(seed), []]
    codes = [[str(ITEMS.index(item) + 1) for item in basket] for basket in baskets]
    assert read(con, baskets) == bag(*baskets)
    assert read(con, saved(json.dumps(baskets), "a.json")) == bag(*baskets)
    assert read(con, saved("\n".join(map(json.dumps, baskets)), "a.jsonl")) == bag(*baskets)

    names = [f"{n} {item}" for n, item in enumerate(ITEMS, 1)]
    asc = "\n".join([*names, "BEGIN_DATA", *map(" ".join, codes), "END_DATA"])
    assert read(con, saved(asc, "a.txt")) == bag(*baskets[:-1])

    header = [f"@attribute {json.dumps(item, ensure_ascii=False)} {{t}}" for item in ITEMS]
    data = [",".join("t" if item in basket else "?" for item in ITEMS) for basket in baskets]
    arff = saved("\n".join(["@relation r", *header, "@data", *data]), "b.txt")
    assert read(con, arff) == bag(*([f"{item}=t" for item in basket] for basket in baskets))
    assert read(con, arff, format="onehot") == bag(*baskets)


def test_parquet_files_are_read_together(con, saved, tmp_path):
    saved(as_parquet(["tid", "item"], [[1, "a"]]), "2025/1.parquet")
    saved(as_parquet(["item", "tid"], [["b", 1], ["c", 2]]), "2025/2.parquet")
    assert read(con, tmp_path / "**/*.parquet") == read(con, tmp_path) == bag("ab", "c")

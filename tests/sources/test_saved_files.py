"""Files as people save them give what the clean file gives, or an error that names the cause."""

import csv
import gzip
import io
from datetime import date

import pytest

from armine_sql.errors import SourceError
from tests.sources.reading import DATA, bag, opened, read

SAMPLES = {
    "lines": ("orders.csv", {"tid": "order_id", "item": "product"}),
    "baskets": ("baskets.csv", {}),
    "onehot": ("onehot.csv", {}),
    "wide": ("census.csv", {"ignore": "id", "null": "?", "bins": "income=20000"}),
}


def quoted(text):
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(csv.reader(text.splitlines()))
    return out.getvalue()


def with_line(text, line):
    lines = text.splitlines(keepends=True)
    return "".join([*lines[:3], line, *lines[3:]])


def with_totals(text):
    _, *columns = zip(*csv.reader(text.splitlines()[1:]), strict=True)
    sums = (sum(map(int, cells)) if all(map(str.isdigit, cells)) else "" for cells in columns)
    return text + ",".join(["Total", *map(str, sums)]) + "\n"


HABITS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "bom": lambda text: "\ufeff" + quoted(text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 3),
    "no last line end": str.rstrip,
    "spaces": lambda text: text.replace(",", " , ").replace("\n", "\u00a0\n"),
    "quotes": quoted,
    "spaced quotes": lambda text: quoted(text).replace('","', '" ,  "'),
    "blank line": lambda text: with_line(text, "\n") + "\n\n",
    "line of spaces": lambda text: with_line(text, "   \n"),
    "bare separators": lambda text: with_line(text, "," * 20 + "\n") + ",\n",
    "trailing separator": lambda text: text.replace("\n", ",\n"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "gzip": lambda text: gzip.compress(text.encode()),
}
TABLE_HABITS = {
    "title": lambda text: "Sales, spring\n\n" + text,
    "padded title": lambda text: "Sales" + "," * text.split("\n")[0].count(",") + "\n" + text,
    "joined files": lambda text: with_line(text, "\ufeff" + text.split("\n")[0] + "\n"),
    "totals": with_totals,
}
CASES = [(sample, habit) for sample in SAMPLES for habit in HABITS]
CASES += [(sample, habit) for sample in SAMPLES if sample != "baskets" for habit in TABLE_HABITS]


@pytest.mark.parametrize(("sample", "habit"), CASES)
def test_a_habit_of_saving_changes_nothing(con, saved, sample, habit):
    file, options = SAMPLES[sample]
    clean = "".join((DATA / file).read_text().splitlines(keepends=True)[:30])
    resaved = saved((HABITS | TABLE_HABITS)[habit](clean), "resaved.csv")
    assert read(con, resaved, **options) == read(con, saved(clean), **options)


def test_rows_that_are_left_out_are_mentioned(con, saved):
    source, _ = opened(con, saved("Sales\n\ntid,item,n\n1,a,2\nTotal,,2\n"))
    assert "'Sales'" in source.notes[0]
    assert "'Total,,2'" in source.notes[1]


ODD_ITEMS = ["007", "7", "NA", "null", "牛奶", "O'Brien", "a,b", 'say "hi"', "two\nlines", "1e3"]


@pytest.mark.parametrize("rows", [[["tid", "item"], *([1, i] for i in ODD_ITEMS)], [ODD_ITEMS]])
def test_items_come_back_unchanged(con, saved, rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    shape = "long" if len(rows) > 1 else "baskets"
    assert read(con, saved(out.getvalue()), format=shape) == bag(ODD_ITEMS)


def test_an_inch_mark_is_no_quote(con, saved):
    assert read(con, saved('12" pizza,a\na\nb,12" pizza\n')) == bag(
        ['12" pizza', "a"], "a", ["b", '12" pizza']
    )


def test_items_that_only_look_alike_stay_apart_and_are_pointed_out(con, saved):
    path = saved("tid,item\n1,Rye bread\n2,Rye\u00a0bread\n3,RYE BREAD\n")
    assert read(con, path) == bag(["Rye bread"], ["Rye bread"], ["RYE BREAD"])
    assert "'RYE BREAD' and 'Rye bread'" in opened(con, path)[0].notes[0]


def test_an_accent_is_one_item_however_it_is_stored(con, saved):
    assert read(con, saved("tid,item\n1,caf\u00e9\n2,cafe\u0301\n")) == bag(["café"], ["café"])


@pytest.mark.parametrize("late", ["007", "7.0", "+7", "6.9", "1e2", "1_1", "0xFFFFF", "-0", " 8"])
def test_a_type_holds_for_every_row_and_not_just_the_first(con, saved, late):
    items = {7, 8} if late == " 8" else {"7", late}
    assert read(con, saved("tid,item\n" + "1,7\n" * 3000 + f"1,{late}\n")) == bag(items)


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["9007199254740993", "-2"], {}, [9007199254740993, -2]),
        (["99999999999999999999", "2"], {}, ["99999999999999999999", "2"]),
        (["1.5", "2e1", ""], {}, [1.5, 20.0, None]),
        (["1,5", "1.200,25"], {}, [1.5, 1200.25]),
        (["$1,200.50", "-$3"], {}, [1200.5, -3.0]),
        (["1,234", "2"], {}, ["1,234", "2"]),
        (["1,234", "2"], {"decimal": ","}, [1.234, 2.0]),
        (["1.234", "2"], {"decimal": ","}, [1234.0, 2.0]),
        (["01234", "2"], {}, ["01234", "2"]),
        (["n/a", "2"], {"null": "n/a"}, [None, 2]),
        (["01/02/2025", "13/02/2025"], {}, [date(2025, 2, 1), date(2025, 2, 13)]),
        (["1/2/2025", "2/13/2025"], {}, [date(2025, 1, 2), date(2025, 2, 13)]),
        (["01/02/2025", "03/02/2025"], {}, ["01/02/2025", "03/02/2025"]),
        (["1 Feb 2025"], {}, [date(2025, 2, 1)]),
        (["2025-02-30"], {}, ["2025-02-30"]),
    ],
)
def test_other_columns_are_typed_where_that_is_certain(con, saved, cells, options, values):
    text = "tid;item;x\n" + "".join(f"1;a;{cell}\n" for cell in cells)
    assert [row["x"] for row in opened(con, saved(text), **options)[1]] == values


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(con, saved, encoding):
    path = saved(("tid,item\n" + "1,a\n" * 3000 + "1,café €\n").encode(encoding))
    with pytest.raises(SourceError, match="--encoding"):
        read(con, path)
    assert read(con, path, encoding=encoding) == bag(["a", "café €"])


LINES = 'tid,item\n1,"two\nlines"\n\n' + "1,a\n" * 2000


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", LINES + "2,b,c\n", "line 2005, '2,b,c': this has 3 fields"),
        ("a.csv", LINES + "2\n3,c\n", "line 2005, '2': this has 1 field,"),
        ("a.csv", LINES + '2,"b\n3,c\n', "line 2005, .*: a quote"),
        ("a.csv", "a,b\nb\n" * 900 + 'a,"b\nc\n', "line 1801, .*: a quote"),
        ("a.csv", "a,b,c\n" + "1,0,1\n" * 2000 + "0,maybe,1\n", "row 2001: b holds 'maybe'"),
        ("a.csv", " \n", "is empty"),
        ("a.csv.gz", gzip.compress(LINES.encode())[:-9], "cut short"),
        ("a.json", '{"tid": 1, "item": "a"}\n{"tid": 2,', "cannot be read as JSON"),
        ("a.parquet", b"PAR1\x15\x00 cut", "cannot be read as Parquet"),
        ("a.xlsx", b"PK\x03\x04 cut", "workbook"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_reported_and_leaves_no_trace(con, saved, name, content, message):
    con.execute("BEGIN")
    with pytest.raises(SourceError, match=message):
        read(con, saved(content, name))
    assert con.execute("SELECT count(*) FROM duckdb_tables()").fetchall() == [(0,)]


def test_a_path_is_a_pattern_only_if_no_such_file_exists(con, saved, tmp_path):
    saved("tid,item\n1,wrong\n", "a1.csv")
    assert read(con, saved("tid,item\n1,a\n", "a[1].csv")) == bag("a")
    with pytest.raises(SourceError, match="only Parquet files are read together"):
        read(con, tmp_path / "*.csv")
    with pytest.raises(SourceError, match="matches no file"):
        read(con, tmp_path / "none.csv")

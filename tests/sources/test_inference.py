"""The shape is inferred where there is no doubt, and otherwise the error names the option."""

import pytest

from armine_sql.errors import SourceError
from tests.sources.reading import DATA, bag, opened, read

CLEAR = {
    "tid and item": ("Item,note,TID\na,,1\nb,,1\n", bag("ab")),
    "two columns": ("order,product\n1,a\n1,b\n2,a\n", bag("ab", "a")),
    "two columns, no header": ("1,a\n1,b\n2,c\n", bag("ab", "c")),
    "two columns of codes": ("T1,a\nT2,b\nT2,c\n", bag("a", "bc")),
    "two columns with spaces": ("1 5\n1 7\n2 5\n", bag([5, 7], [5])),
    "items that look like ticks": ("a,b\n1,x\n1,y\n", bag("xy")),
    "a product called Total": ("item,tid\na,1\nTotal,1\n", bag(["a", "Total"])),
    "ragged": ("a,b\na,b\nc\n", bag("ab", "ab", "c")),
    "ragged with a repeat": ("a,a,b\na,b\nb\n", bag("ab", "ab", "b")),
    "ragged textbook items": (
        "I1,I2,I3\nI2\nI1,I3\n",
        bag(["I1", "I2", "I3"], ["I2"], ["I1", "I3"]),
    ),
    "padded": ("a,b,c\nb,,\nc,a,\n", bag("abc", "b", "ac")),
    "numbered header": ("Item 1,Item 2\na,b\nb,c\n", bag("ab", "bc")),
    "pandas' header and index": (",0,1,2\n0,a,b,c\n1,b,,\n2,c,a,\n", bag("abc", "b", "ac")),
    "FIMI": ("0 1 2 \n1 \n\n2 3\n", bag([0, 1, 2], [1], [2, 3])),
    "FIMI of one length": ("1 3 5\n2 3 6\n", bag([1, 3, 5], [2, 3, 6])),
    "attributes": ("x=1,y=2\nx=2,y=2\n", bag(["x=1", "y=2"], ["x=2", "y=2"])),
    "one-hot": ("a,b\n1,1\n1,0\n0,0\n", bag("ab", "a", "")),
    "one-hot of floats": ("a,b\n1.0,0.0\n1.00e+00,1\n", bag("a", "ab")),
    "numbers saved as floats": ("tid,item\n1.0,7.0\n1.0,8.0\n", bag([7, 8])),
    "one-hot in words": ("a,b,c\nYes,TRUE,no\nno,False,no\n", bag("ab", "")),
    "one-hot of ticks": ("a,b,c\nx,,x\n,,\n,x,\n", bag("ac", "", "b")),
    "one-hot with an id": ("who,a,b\nann,1,0\nbo,1,1\n", bag("a", "ab")),
    "one-hot with an index": (",a,b\n0,1,0\n1,1,1\n2,0,0\n", bag("a", "ab", "")),
    "one-hot with the id last": ("a,b,id\n1,0,0\n1,1,1\n", bag("a", "ab")),
    "one-hot of numbered items": ("0,1,2\n1,0,1\n0,1,0\n", bag("02", "1")),
    "one-hot of item1, item2": ("item1,item2\n1,0\n0,1\n", bag(["item1"], ["item2"])),
    "one-hot in two cases": ("tea,Tea,b\n1,0,1\n0,1,0\n", bag(["tea", "b"], ["Tea"])),
}

DOUBTFUL = {
    "extra columns": ("order,sku,qty\n1,a,2\n1,b,1\n", "--tid and --item"),
    "a survey": ("q,r,s\nlow,high,low\nhigh,high,low\nlow,low,\n", "--format wide"),
    "an optional last column": ("o,p,note\n1,a,gift\n1,b,\n2,a,\n2,c,gift\n", "--tid and --item"),
    "a questionnaire": ("item1,item2,item3\n4,4,5\n2,3,2\n5,5,1\n", "--format wide"),
    "one-hot with a repeated id": ("user_id,a,b\n7,1,0\n7,0,1\n", "--ignore user_id"),
    "one-hot but for a cell": ("a,b,c,d,e,f\n1,0,1,0,1,0\n0,n/a,0,1,1,1\n", "b holds 'n/a'"),
    "details above baskets": ("# Till 4\n# May\na,b\nb\nc,a,b\n", "--skip 2"),
    "quantities": ("a,b,c\n2,0,1\n0,3,1\n2,1,0\n", "--format onehot"),
    "baskets of one size": ("a,b,c\nb,c,d\na,c,d\n", "--format baskets"),
    "pairs": ("a,b\nb,c\na,c\nc,b\n", "--format baskets"),
    "item before basket": ("product,order\na,1\nb,1\n", "--tid order --item product"),
    "header or data": ("who,what\nann,tea\nann,jam\n", "--header or --no-header"),
    "a key before each basket": ("1,a,b\n2,b\n3,c,a,b\n", "--tid column1"),
    "a title above baskets": ("Till 4\n\na,b\nb\nc,a,b\n", "--skip 2"),
    "a header above baskets": ("items\na,b\nb\nc,a,b\n", "--header or --no-header"),
    "lists in a cell": ('tid,cart\n1,"a,b"\n2,"b,c"\n', "--format baskets --item cart"),
    "two delimiters": ("a,b;c\na;b,c,d\nb\nc;d\n", "--delimiter"),
    "spaces or words": ("whole milk\nrye bread\n", "--delimiter space"),
    "one column": ("a\nb\na\n", "--format baskets"),
    "a short order line": ("order,sku\n1,a\n1,b\n2\n2,a\n", "line 4"),
}

SETTLED = [
    ("a,b,c\n2,0,-1\n0,0.5,1\n", {"format": "onehot"}, bag("a", "bc")),
    ("n,a,b\n1,2,0\n2,2,3\n3,0,0\n", {"format": "onehot"}, bag("a", "ab", "")),
    ("a,b,c\n1,?,1\n0,1,?\n", {"null": "?"}, bag("ac", "b")),
    ("1,0\n1,1\n", {"columns": "a,b"}, bag("a", "ab")),
    ("1,a,b\n2,b\n1,c\n", {"format": "baskets", "tid": "column1"}, bag("abc", "b")),
    ("1,a,b\n2\n", {"format": "baskets", "columns": "id", "ignore": "id"}, bag("ab", "")),
    ("id,items\n1,a,b\n2,b\n", {"format": "baskets", "tid": "id"}, bag("ab", "b")),
    ("Till 4\n\na,b\nb\nc,a\n", {"skip": 2}, bag("ab", "b", "ac")),
    ("items\na,b\nb\nc,a\n", {"header": True}, bag("ab", "b", "ac")),
    ("a b\nb  c d\n", {"format": "baskets", "delimiter": "space"}, bag("ab", "bcd")),
    ('tid,cart\n1,"a; b"\n2,\n', {"format": "baskets", "item": "cart"}, bag("ab", "")),
    (
        "tid,cart\n1,\"['a,b', 'c']\"\n2,[]\n",
        {"format": "baskets", "item": "cart"},
        bag(["a,b", "c"], ""),
    ),
    ("1,a,x\n1,b,y\n", {"tid": "column1", "item": "column2"}, bag("ab")),
    ("x,y\na,b\nb,a\n", {"format": "wide"}, bag(["x=a", "y=b"], ["x=b", "y=a"])),
    ("x,y\n1.10,?\n?,?\n", {"format": "wide", "null": "?", "header": True}, bag(["x=1.10"], [])),
    ("a,1\nb,2\n", {"format": "wide", "columns": "x, y"}, bag(["x=a", "y=1"], ["x=b", "y=2"])),
]


@pytest.mark.parametrize(("text", "baskets"), CLEAR.values(), ids=CLEAR)
def test_a_clear_shape_needs_no_option(con, saved, text, baskets):
    assert read(con, saved(text)) == baskets


@pytest.mark.parametrize(("text", "advice"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubtful_one_is_never_guessed(con, saved, text, advice):
    with pytest.raises(SourceError, match=advice):
        read(con, saved(text))


@pytest.mark.parametrize(("text", "options", "baskets"), SETTLED)
def test_options_settle_it(con, saved, text, options, baskets):
    assert read(con, saved(text), **options) == baskets


def test_a_wide_table_never_takes_data_for_its_header(con, saved):
    with pytest.raises(SourceError, match="--columns"):
        read(con, saved("39,a,x\n50,b,y\n"), format="wide")
    with pytest.raises(SourceError, match="looks like a header"):
        read(con, saved("age,job\n39,a\n50,b\n"), format="wide", columns="x,y")


def test_the_notes_say_how_it_was_read(con):
    assert "a basket a line" in opened(con, DATA / "baskets.csv")[0].notes[0]
    assert "one-hot table of 12 items" in opened(con, DATA / "onehot.csv")[0].notes[0]


@pytest.mark.parametrize(
    ("text", "options", "item"),
    [
        ("mark,a,b\nN,1,0\nS,0,0\nN,0,0\n", {}, "a"),
        ("mark,x\nN,a\nS,\n", {"format": "wide"}, "x=a"),
        ("mark,items\nN,a\nS\n", {"format": "baskets"}, "a"),
    ],
)
def test_a_kept_column_survives_and_gives_no_items(con, saved, text, options, item):
    source, rows = opened(con, saved(text), keep=("Mark",), **options)
    assert {(row["mark"], row[source.item]) for row in rows} >= {("N", item), ("S", None)}
    assert {row[source.item] for row in rows} == {item, None}

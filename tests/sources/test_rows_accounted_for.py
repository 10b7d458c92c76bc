"""Every line is read or reported, and the advice of a refusal works."""

import re
import shlex

import pytest

import armine_sql
from armine_sql.errors import OptionError, SourceError
from tests.sources.reading import bag, opened, read

BASKETS = {"format": "baskets"}
LISTS = {"format": "baskets", "item": "cart"}
READ = {
    "gaps": (
        "sale,sku\n1,a\n\n2,Customer\n2,b\n\n3,Cart\n",
        {},
        bag("a", ["Customer", "b"], ["Cart"]),
    ),
    "gaps, no header": ("1,a\n\n2,item\n2,b\n\n3,a\n", {}, bag("a", ["item", "b"], "a")),
    "a first item called Member": ("1,Member\n1,a\n2,a\n", {}, bag(["Member", "a"], "a")),
    "total as a value": (
        "cover,n\nTotal,2\nsome,1\nTotal,2\n",
        {"format": "wide"},
        bag(["cover=Total", "n=2"], ["cover=some", "n=1"], ["cover=Total", "n=2"]),
    ),
    "a last item called Total": ("tid,item\n1,a\n1,Total\n", {}, bag(["a", "Total"])),
    "a basket called Total": ("tid,item\nTotal,a\nx,b\nTotal,7\n", {}, bag("a7", "b")),
    "title and repeat": ('May\n\nsale,sku\n1,a\n1,b\n"sale","sku"\n2,a\n', {}, bag("ab", "a")),
    "pages": ("May\n\nsale_id,sku\n1,a\n1,b\nMay\n\nsale_id,sku\n2,a\n", {}, bag("ab", "a")),
    "a remark inside quotes": ('tid,item,n\n1,a,"x\n\n# y"\n2,b,\n', {}, bag("a", "b")),
    "a title as wide": ("Sales, May\n\nsale_id,sku\n1,a\n1,b\n", {}, bag("ab")),
    "a title, no header": ("May\n\n1,a\n1,b\n2,c\n", {}, bag("ab", "c")),
    "a repeat above baskets": ("item1,item2\na,b\nitem1,item2\nb,\n", {}, bag("ab", "b")),
    "flags like their header": (
        "1,0\n1,0\n0,1\n",
        {"header": True, "format": "onehot"},
        bag("1", "0"),
    ),
    "bars in names": ("1,a|b\n1,c|d\n2,a|b\n", {}, bag(["a|b", "c|d"], ["a|b"])),
    "more bars than commas": ("n,sku\n1,a|b|c\n1,d|e|f\n", {}, bag(["a|b|c", "d|e|f"])),
    "commas in names": ("1|tea, green\n1|jam, red\n", {}, bag(["tea, green", "jam, red"])),
    "decimal commas": ("1;a;2,5\n1;b;1,5\n", {"tid": "column1", "item": "column2"}, bag("ab")),
    "lists beside a store": ("store,cart\nN,a;b\nN,c\nS,a\n", LISTS, bag("ab", "c", "a")),
    "R's row names": (",list\n1,a,b\n2,b\n", BASKETS | {"ignore": "column1"}, bag("ab", "b")),
    "braces": ('cart,n\n"{a,it\'s}",1\n{},2\n{a},3\n', LISTS, bag(["a", "it's"], "", "a")),
    "quotes in braces": ('cart\n"{""a, b"",c}"\n', LISTS, bag(["a, b", "c"])),
    "sets and tuples": ("cart\n\"{'a', 'b'}\"\n\"('a',)\"\n", LISTS, bag("ab", "a")),
    "a quote in a skipped line": ('"May\na,b\nb\n', BASKETS | {"skip": 1}, bag("ab", "b")),
    "one-hot totals": ("a,b,c\n1,0,1\n1,1,0\nTotal,2,1\n", {}, bag("ac", "ab")),
}
# The text, its options, the line that the message quotes, and what its advice gives.
REFUSED = {
    "a comment": ("# two of them\na b\nb\n", {"delimiter": "space"}, "# two", bag("ab", "b")),
    "a later comment": ("a,b\nb\n# May\nb,a\n", {}, "# May", bag("ab", "b", "ab")),
    "a comment as wide": ("tid,item\n1,a\n# May, June\n2,b\n", {}, "# May", bag("a", "b")),
    "a footer": ("tid,item\n1,a\n2,b\n\n(2 rows)\nDone\n", {}, "(2 rows)", bag("a", "b")),
    "totals with an item": ("tid,item\n1,5\n2,6\nTotal,11\n", {}, "Total,11", bag([5], [6])),
    "details above": ("Till,north\n\nwho,what\n1,a\n1,b\n", {}, "Till,north", bag("ab")),
    "a header above keys": (
        "no,list\n1,a,b\n2,b\n",
        BASKETS | {"tid": "column1"},
        "no,",
        bag("ab", "b"),
    ),
    "whole lists as items": (
        '"",x\n1,"{a,b}"\n2,{a}\n',
        BASKETS | {"ignore": "column1"},
        "1,{a,b}",
        bag("ab", "a"),
    ),
    "a code fence": ("```csv\ntid,item\n1,a\n```\n", {}, "```csv", bag("a")),
}


def advice(error):
    """The first option that a message gives, as a keyword."""
    flag, value = shlex.split(re.search(r"[Gg]ive (--\S+ ('[^']*'|\S+))", str(error))[1])
    return {flag[2:].replace("-", "_"): int(value) if value.isdigit() else value}


@pytest.mark.parametrize(("text", "options", "baskets"), READ.values(), ids=READ)
def test_no_row_is_guessed_away(con, saved, text, options, baskets):
    assert read(con, saved(text), **options) == baskets


@pytest.mark.parametrize(("text", "options", "line", "baskets"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_quotes_the_line_and_its_advice_works(con, saved, text, options, line, baskets):
    with pytest.raises(SourceError, match=f"line \\d+, '{re.escape(line)}") as refusal:
        read(con, saved(text), **options)
    assert read(con, saved(text), **options, **advice(refusal.value)) == baskets


def test_a_row_in_doubt_can_be_read_as_it_stands(con, saved):
    assert read(con, saved("tid,item\n1,5\nTotal,11\n"), skip_footer=0) == bag([5], [11])
    assert read(con, saved("# 1,a\na\n"), comment="", skip=0, **BASKETS) == bag(["# 1", "a"], "a")


def test_two_separators_are_never_chosen_between(con, saved):
    path = saved("a|b,c|d\na|b\nc|d\nc|d\na|b\n")
    with pytest.raises(SourceError, match="--delimiter"):
        read(con, path)
    assert read(con, path, delimiter=",")[frozenset(["a|b", "c|d"])] == 1
    path = saved("n,cart\n1,a|b;c|d\n2,a|b\n3,c|d\n")
    with pytest.raises(SourceError, match="--list-separator"):
        read(con, path, **LISTS)
    assert read(con, path, list_separator=";", **LISTS) == bag(["a|b", "c|d"], ["a|b"], ["c|d"])


def test_what_is_left_out_is_counted(con, saved):
    text = "Shop\nMay\n\ntid,item,n\n1,a,1\ntid,item,n\n,,\n# x\n2,b,1\ntid,item,n\nTotal,,2\n"
    assert opened(con, saved(text), comment="#")[0].notes == (
        "Left out 1 comment line.",
        "Left out a title of 2 lines, 'Shop'.",
        "Left out 2 repeats of the header or title.",
        "Left out the last row, 'Total,,2', as a row of totals.",
        "Skipped 2 blank lines.",
    )


@pytest.mark.parametrize("label", ["{} Total", "Subtotal", "{} Ergebnis"])
def test_subtotals_are_refused_until_a_filter_drops_them(con, saved, label):
    rows = (f"{n},a,1\n{n},b,1\n{label.format(n)},,2\n" for n in (1, 2))
    path = saved("tid,the sku,n\n" + "".join(rows) + "3,a,1\n")
    options = {"item": "the sku", "filter": "n > 0"}
    with pytest.raises(SourceError, match="looks like a subtotal") as refusal:
        armine_sql.mine(con, path, minsup=1, **options)
    options |= advice(refusal.value)
    result = armine_sql.mine(con, path, minsup=1, **options)
    assert result.run.select("baskets").fetchall() == [(3,)]
    assert armine_sql.load(con, path, **options).baskets == 3


@pytest.mark.parametrize(
    "options", [{"value": "n * cost"}, {"value": "cost"}, {"filter": "cost > 0"}]
)
def test_a_word_among_numbers_is_named(con, saved, options):
    path = saved("tid,item,n,cost\n1,a,1,2.5\n1,b,1,tbd\n2,a,1,3\n")
    with pytest.raises(OptionError, match="cost is text, since 'tbd'") as refusal:
        armine_sql.mine(con, path, minsup=1, **options)
    result = armine_sql.mine(con, path, minsup=1, **options, **advice(refusal.value))
    assert result.run.select("baskets").fetchall() == [(2,)]

"""An item's panel shows its list and its substitutes."""

import pytest

import armine_sql
from tests.mining.test_related import GOODS, with_rivals


def test_the_panel_has_the_lists_that_were_published(con, open_page, tmp_path):
    baskets = with_rivals(0, [2, 3, 4]) + [{0, 5}] * 200
    options = {"items": GOODS.assign(name=[f"<b>{n}x" for n in GOODS.item]), "label": "name"}
    result = armine_sql.mine(con, baskets, minsup=50, max_len=2, **options)
    with pytest.raises(armine_sql.ResultError, match="no related items"):
        result.report(tmp_path / "page.html", related="related")
    found = armine_sql.related(con, baskets, within="shelf", **options)
    page = open_page(result.report(tmp_path / "page.html", related="related").path)
    page.search("<b>0x")
    listed = found.together.filter("item = 0").select("other_label").fetchall()
    assert page.texts("#items .together .item") == [name for (name,) in listed] != []
    [substitute] = page.texts("#items .substitutes li")
    assert substitute.startswith("<b>8x: in 0 baskets, where ")

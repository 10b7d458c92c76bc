import pytest

import armine_sql
from tests.conftest import ROOT


@pytest.fixture(scope="package")
def open_page():
    """A function that loads a file in Chromium. All the tests share one browser."""
    browser = pytest.importorskip("tests.report.browser", reason="selenium is not installed")
    if not (browser.CHROMIUM and browser.DRIVER):
        pytest.skip("chromium and chromedriver are not on the PATH")
    with browser.start() as driver:
        yield lambda path: browser.Page(driver, path)


@pytest.fixture(scope="package")
def stores():
    """The sample orders, mined store by store, with values."""
    with armine_sql.mine(
        ROOT / "data" / "orders.csv",
        tid="order_id",
        item="sku",
        label="product",
        filter="quantity > 0",
        max_basket=20,
        by="store",
        value="quantity * price",
        minsup="2%",
    ) as result:
        yield result

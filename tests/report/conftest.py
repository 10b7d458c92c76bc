import pytest

import armine_sql
from tests.conftest import ROOT


@pytest.fixture(scope="package")
def browser():
    module = pytest.importorskip("tests.report.browser", reason="selenium is not installed")
    if not (module.CHROMIUM and module.DRIVER):
        pytest.skip("chromium and chromedriver are not on the PATH")
    return module


@pytest.fixture(scope="package")
def driver(browser):
    """All the tests share one Chromium."""
    with browser.start() as started:
        yield started


@pytest.fixture
def open_page(browser, driver):
    """A function that loads a file. The test fails if the page logs an error."""
    pages = []

    def load(path, view=""):
        pages.append(browser.Page(driver, path, view))
        return pages[-1]

    yield load
    assert not pages or pages[-1].complaints() == []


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


@pytest.fixture(scope="package")
def stores_file(stores, tmp_path_factory):
    return stores.report(tmp_path_factory.mktemp("report") / "stores.html").path


@pytest.fixture
def opening(open_page, stores_file):
    """The stores' page, as it opens."""
    return open_page(stores_file)


@pytest.fixture
def page(open_page, stores_file):
    """The stores' page, with no filter."""
    return open_page(stores_file, "significant=false&distinct=false")


@pytest.fixture(scope="package")
def ask(stores):
    return lambda select: stores.stored.engine.connection.sql(select).fetchall()


@pytest.fixture(scope="package")
def ids(ask):
    """The stores' rules that meet a condition, in which `significant` is a column."""
    select = (
        "SELECT rule_id, rule_id IN (SELECT rule_id FROM armine.significant_rules) AS significant "
        "FROM armine.rule_measures WHERE {}"
    )

    def meeting(condition):
        found = {rule_id for rule_id, _ in ask(select.format(condition))}
        assert 0 < len(found) < len(ask(select.format("true"))), "this would test no filter"
        return found

    return meeting

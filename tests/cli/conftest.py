import pytest

from tests.cli.driving import BOOKS, ROOT, cli, database


@pytest.fixture(autouse=True)
def plain_terminal(tmp_path, monkeypatch):
    """Each test has a folder of its own, and a terminal of 80 columns with no colours."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setenv("TERM", "dumb")


@pytest.fixture
def books(tmp_path):
    return database(tmp_path / "books.duckdb", BOOKS)


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    """The results for the sample orders, with labels. Tests only read them."""
    path = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    columns = ("--tid", "order_id", "--item", "sku", "--label", "product")
    outcome = cli("run", ROOT / "data/orders.csv", *columns, "--minsup", 10, "--save", path, "-q")
    assert outcome.status == 0, outcome.err
    return path

"""The commands give on a server what they give on DuckDB. These skip where there is none."""

import json
from urllib.parse import urlsplit

import pytest

from tests import oracle
from tests.cli.driving import cli, database
from tests.engines import servers
from tests.engines.conftest import (  # noqa: F401
    deep_views,
    postgres,
    postgres_server,
    postgres_url,
    spark,
    spark_session,
)

BASKETS = [[f"i{item}" for item in basket] for basket in oracle.random_baskets(2, 200, 5)]
LISTINGS = [
    "rules",
    "rules --sort phi --where confidence>0.3 --limit 5 --one-per-itemset",
    "rules --antecedent i3 --antecedent i4 --exclude i0 --contains i*",
    "rules --significant",
    "itemsets --closed --where size>1",
]
COMPARED = ("rule_id", "antecedent", "consequent", "items", "support_count", "confidence")


@pytest.fixture(params=["postgres", "spark"])
def url(request):
    server = request.getfixturevalue(request.param)
    pairs = [(tid, item) for tid, basket in enumerate(BASKETS) for item in basket or [None]]
    values = ", ".join(map(repr, pairs)).replace("None", "NULL")
    create = f"CREATE TABLE transactions AS SELECT * FROM (VALUES {values}) AS t (tid, item)"
    if request.param == "spark":
        server.sql(create)
        return servers.connect_url(server)
    server.execute(create)
    return request.getfixturevalue("postgres_url")


@pytest.mark.usefixtures("deep_views")
def test_a_server_gives_the_same_lists(url):
    local = database("local.duckdb", BASKETS)
    there, here = (cli("run", place, "--minsup", 3, terminal=True) for place in (url, local))
    assert there.status == 0, there.err
    assert there.out.split("The results are")[0] == here.out.split("The results are")[0]
    assert (urlsplit(url).password or "secret") not in there.out + there.err
    for listing in LISTINGS:
        there, here = (
            [[row.get(key) for key in COMPARED] for row in cli(*listing.split(), place).rows]
            for place in (url, local)
        )
        assert here and there == here, listing


@pytest.mark.parametrize(
    ("kind", "items"),
    [
        ("numeric", [0.00012345, 12.5]),
        ("inet", ["127.0.0.1", "127.0.0.2"]),
        ("date", ["2024-02-29"]),
    ],
)
def test_postgres_types_keep_their_values(postgres, postgres_url, kind, items):  # noqa: F811
    postgres.execute(f"CREATE TABLE transactions (tid int, item {kind})")
    for item in items:
        postgres.execute("INSERT INTO transactions VALUES (1, %s)", [str(item)])
    cli("run", postgres_url, "--minsup", 1)
    [row] = cli("itemsets", postgres_url, "--maximal").rows
    assert json.loads(row["items"]) == items

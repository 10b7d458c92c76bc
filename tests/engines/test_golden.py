"""The SQL for PostgreSQL and Spark, with no server. UPDATE_GOLDEN=1 rewrites it; read the diff."""

import os
import re
from pathlib import Path

import pytest

from armine_sql import script
from armine_sql.engines.postgres.dialect import PostgresDialect
from armine_sql.engines.spark.dialect import SparkDialect
from armine_sql.templates import Sql
from tests.engines.test_translation import SELECTS

GOLDEN = Path(__file__).parent / "golden"


def without_comments(text):
    """Versions of sqlglot place them differently."""
    lines = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines if line.strip())


@pytest.mark.parametrize(
    "dialect", [PostgresDialect(), SparkDialect("one")], ids=["postgres", "spark"]
)
def test_the_translation_is_as_recorded(dialect):
    """Pass 3, which has the join and the prune, then the rules and each spelled-out function."""
    whole = script(dialect.name, minsup=3, minconf=0.8, max_len=3)
    mining = whole[whole.index("-- ==== Pass 3") : whole.index("-- ==== Publishing")]
    functions = "".join(f"{dialect.native(Sql(select)).text};\n" for select in SELECTS)
    text, file = without_comments(mining + functions), GOLDEN / f"{dialect.name}.sql"
    if os.environ.get("UPDATE_GOLDEN"):
        file.write_text(text)
    assert text.split() == file.read_text().split()

import os
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parent.parent
PUBLIC_DATA = Path(os.environ.get("ARMINE_PUBLIC_DATA", ROOT.parent / "shared" / "data"))


@pytest.fixture
def con():
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data sets, which their licences keep out of this repository."""
    if not PUBLIC_DATA.is_dir():
        pytest.skip("the public data sets are absent; set ARMINE_PUBLIC_DATA to their folder")
    return PUBLIC_DATA

import os
from pathlib import Path

import duckdb
import pytest

from armine_sql import ArmineError

ROOT = Path(__file__).parent.parent
PUBLIC_DATA = Path(os.environ.get("ARMINE_PUBLIC_DATA", ROOT.parent / "shared" / "data"))


@pytest.fixture(autouse=True)
def messages_name_flags(monkeypatch):
    """Tests read a message as it is written. test_keywords.py has the form that Python sees."""
    monkeypatch.setattr(ArmineError, "names_flags", True)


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

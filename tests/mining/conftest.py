import pytest

from tests.mining.ways import WAYS, pinned


@pytest.fixture(params=WAYS)
def counting(request, monkeypatch):
    """The keywords for one way of counting. The test fails unless that way really ran."""
    with pinned(request.param, monkeypatch) as keywords:
        yield keywords

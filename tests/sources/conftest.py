import pytest


@pytest.fixture
def saved(tmp_path):
    """Save text or bytes as a file, exactly as given."""

    def save(content, name="data.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save

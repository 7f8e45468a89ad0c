import pytest

pytest.register_assert_rewrite("helpers")


@pytest.fixture
def write(tmp_path):
    """Writes text exactly as given, and returns its path."""

    def written(text, name="data.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written

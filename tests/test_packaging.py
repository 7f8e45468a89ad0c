import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_every_folder_of_code_goes_into_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "regreport").rglob("*.py")}
    assert folders <= set(listed)


def test_no_code_asks_pandas_for_the_type_called_str():
    """On pandas 2 it spells missing values out as "nan", which a run on the newest pandas would not show."""
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "regreport").rglob("*.py")}
    assert not [name for name, source in sources.items() if re.search(r'(astype\(|dtype=)"str"', source)]

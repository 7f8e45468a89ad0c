"""Users' templates may come with somebody else's config file, so they can read the analysis and do nothing else."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, TemplateError
from jinja2.sandbox import SandboxedEnvironment

# Jinja's own rules let through every public method, and an array's `tofile` writes anywhere.
_OPEN_PACKAGES = {"regreport", "jinja2", "markupsafe"}
_PLAIN_TYPES = (str, int, float, list, tuple, dict, range)
_ARRAY_ATTRIBUTES = {"min", "max", "sum", "mean", "shape", "size", "tolist"}


class Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        package = type(obj).__module__.partition(".")[0]
        if package == "numpy":
            return attr in _ARRAY_ATTRIBUTES
        is_open = type(obj) in _PLAIN_TYPES or package in _OPEN_PACKAGES
        return is_open and super().is_safe_attribute(obj, attr, value)


class FolderLoader(FileSystemLoader):
    """Follows no link out of its folder, which would copy any file into the report."""

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if not Path(path).resolve().is_relative_to(Path(self.searchpath[0]).resolve()):
            raise TemplateError(f"{template} is a link that leaves the folder")
        return source, path, is_current

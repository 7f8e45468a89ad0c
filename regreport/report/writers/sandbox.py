"""Users' templates may come with somebody else's config file, so they can read the results and do nothing else."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from regreport.report.text.catalogue import leaves_folder

# Jinja's own rules let through every public method of whatever object a template can reach.
_OPEN_PACKAGES = {"regreport", "jinja2", "markupsafe"}
_PLAIN_TYPES = (str, int, float, list, tuple, dict, range)


class Sandbox(SandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        package = type(obj).__module__.partition(".")[0]
        is_open = type(obj) in _PLAIN_TYPES or package in _OPEN_PACKAGES
        return is_open and super().is_safe_attribute(obj, attr, value)


class FolderLoader(FileSystemLoader):
    def get_source(self, environment: Environment, template: str) -> tuple[str, str, Callable[[], bool]]:
        source, path, is_current = super().get_source(environment, template)
        if leaves_folder(Path(path), Path(self.searchpath[0])):
            raise TemplateError(f"{template} is a link that leaves the folder")
        return source, path, is_current

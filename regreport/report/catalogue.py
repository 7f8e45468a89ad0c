"""A language's Fluent files, each parsed when it is first needed, with a user's messages over the built-in ones."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax import ast

BUILT_IN = Path(str(files("regreport_templates")))


def locale_folder(root: Path, language: str) -> Path:
    return root / "locales" / language


@cache
def built_in_messages(path: Path) -> ast.Resource:
    return FluentResource(path.read_text(encoding="utf-8"))


def bundle_of(name: str, language: str, custom: Path | None) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    bundle.add_resource(built_in_messages(locale_folder(BUILT_IN, language) / f"{name}.ftl"))
    if custom and (path := locale_folder(custom, language) / f"{name}.ftl").is_file():
        bundle.add_resource(FluentResource(path.read_text(encoding="utf-8")), allow_overrides=True)
    return bundle

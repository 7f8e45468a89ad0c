"""A language's Fluent files, each parsed when it is first needed, with a user's messages over the built-in ones."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax import ast

from regreport.runtime.errors import InputError

BUILT_IN = Path(str(files("regreport_templates")))


def leaves_folder(path: Path, folder: Path) -> bool:
    """A link out of a user's folder would copy any file into the report."""
    return not path.resolve().is_relative_to(folder.resolve())


@cache
def built_in_messages(path: Path) -> ast.Resource:
    return FluentResource(path.read_text(encoding="utf-8"))


def custom_messages(folder: Path, name: str) -> ast.Resource:
    if leaves_folder(folder / name, folder):
        raise InputError(f"--templates: {name} is a link that leaves the folder.")
    try:
        source = (folder / name).read_text(encoding="utf-8-sig")
        resource = FluentResource(source)
    except (OSError, UnicodeError, RecursionError) as error:
        raise InputError(f"--templates: {name} cannot be read as a Fluent file in UTF-8.") from error
    for entry in resource.body:
        if isinstance(entry, ast.Junk) and entry.span:
            line = source.count("\n", 0, entry.span.start) + 1
            raise InputError(f"--templates: {entry.annotations[0].message} in {name}, line {line}.")
    return resource


def bundle_of(file: str, language: str, custom: Path | None) -> FluentBundle:
    name = f"locales/{language}/{file}.ftl"
    bundle = FluentBundle([language], use_isolating=False)
    bundle.add_resource(built_in_messages(BUILT_IN / name))
    if custom and (custom / name).exists():
        bundle.add_resource(custom_messages(custom, name), allow_overrides=True)
    return bundle

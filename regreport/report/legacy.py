"""The Jinja environment. Everything that reaches a template is escaped."""

import math
import operator
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
    TemplateSyntaxError,
)
from markupsafe import Markup, escape
from rich.cells import cell_len

from regreport.report import columns, numbers
from regreport.report.commands import added_options, command
from regreport.report.fonts import FAMILIES
from regreport.report.sandbox import FolderLoader, Sandbox
from regreport.runtime.errors import InputError


def set_columns(head: Any, rows: Any, *more: Any) -> Any:
    def text(cell: Any) -> str:
        if not isinstance(cell, Markup):
            return str(cell)
        return "0" * 13 if cell.startswith("<svg") else cell.striptags()

    return columns.set_columns([text(c) for c in head], [[text(c) for c in row] for row in rows], *more)


def listing(items: Sequence[Any], most: int = 6, last: str = "and") -> Markup:
    """a, b and c; or a, b, c and 4 more."""
    shown = [escape(item) for item in items]
    if len(shown) > most + 1:
        shown = [*shown[:most], Markup(f"{len(shown) - most:,} more")]
    return Markup(f" {last} ").join(filter(None, [Markup(", ").join(shown[:-1]), *shown[-1:]]))


def plural(number: int, noun: str, several: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else several or noun + 's'}"


def upper_first(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:]


def prose_length(html: str) -> int:
    """The width of the text outside drawings, in characters."""
    return cell_len(" ".join(re.sub(r"<svg.*?</svg>|<[^>]*>", "", html, flags=re.S).split()))


def _environment(custom: str | None) -> Environment:
    built_in = PackageLoader("regreport_templates", "")
    environment = (Sandbox if custom else Environment)(
        loader=ChoiceLoader([FolderLoader(custom), built_in]) if custom else built_in,
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do"],
        # Compiling the templates takes longer than a small analysis. Code compiled outside the sandbox skips it.
        bytecode_cache=FileSystemBytecodeCache(pattern=f"regreport-{'sandboxed-' if custom else ''}%s.cache"),
    )
    formats = ("significant", "in_table", "given", "p_value", "p_phrase", "share", "percent", "count")
    environment.filters |= {name: getattr(numbers, name) for name in formats}
    environment.filters |= {"listing": listing, "plural": plural, "prose_length": prose_length}
    environment.filters |= {"upper_first": upper_first, "quoted": "“{}”".format, "get": dict.get}
    environment.filters |= {"plus": operator.add}
    environment.filters["position_of"] = lambda items, wanted: [item is wanted for item in items].index(True)
    environment.tests |= {"known": numbers.exists, "contains": operator.contains}
    functions = (numbers.together, numbers.span, numbers.ratios, command, added_options, set_columns)
    environment.globals |= {function.__name__: function for function in functions}
    environment.globals |= {"exp": lambda x: math.exp(min(x, 700)) if numbers.exists(x) else None, "log": math.log}
    environment.globals["font_families"] = FAMILIES
    return environment


_built_in = cache(_environment)


def render(template: str, context: dict[str, Any], custom: str | None = None) -> str:
    if custom is None:
        return _built_in(None).get_template(template).render(context)
    try:
        return _environment(custom).get_template(template).render(context)
    # Whatever a user's template computes can fail, with any error.
    except Exception as error:
        place = f" in {error.name}, line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
        raise InputError(f"--templates: {error}{place}.") from error


def render_source(source: str, context: dict[str, Any]) -> str:
    imports = {"parts": "ui", "findings": "findings", "main_tables": "main", "words": "w"}
    head = "".join(f'{{% import "{file}.html.j2" as {name} with context %}}' for file, name in imports.items())
    return _built_in(None).from_string(head * ("study" in context) + source).render(context)

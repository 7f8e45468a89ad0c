"""The manual: its commands run and print what it quotes, its links lead somewhere, and its reference is current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pytest
from helpers import EXAMPLES, ROOT, BlankCharts, needs_pango, passages_of
from markdown_it import MarkdownIt

from regreport.cli import main
from regreport.report.renderer import Renderer

DOCS = ROOT / "docs"
LESSONS = [pytest.param(DOCS / "tutorial.md", marks=needs_pango), *sorted(DOCS.glob("how-to/*.md"))]
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md"), EXAMPLES / "README.md"])
NUMBER = re.compile(r"(?<![\w.])\d+(?:[.,]\d+)*")
# These numbers are no results.
FIXED = re.compile(r"Python 3\.11|Table 1|status 4|95%|^\d\. ")


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def squeezed(text):
    """Drop what differs between a terminal and a page: line breaks, and the colon after a score."""
    return re.sub(r"[\s:]", "", text)


def shown_by(command, capsys):
    """Run a command, and return what it prints and the text of its HTML reports."""
    words = shlex.split(command, comments=True)[1:]
    status = main(words)
    printed = capsys.readouterr()
    assert status == int(command.partition("# exits ")[2][:1] or 0), f"{command}\n{printed.err}"
    reports = re.findall(r"^Wrote (.+\.html)$", printed.out, re.M)
    return printed.out + " ".join(text for name in reports for _, text in passages_of(Path(name).read_text("utf-8")))


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.stem)
@pytest.mark.slow
def test_a_lesson_runs_and_quotes_only_what_it_shows(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Renderer, "for_outputs", lambda paths, early: BlankCharts())
    shown, quotes, is_quote = "", [], False
    for token in tokens_of(page):
        if token.type == "fence" and token.info == "sh":
            for command in re.findall(r"^regreport .*", token.content.replace("\\\n", ""), re.M):
                shown = shown_by(command, capsys)
        elif token.type == "fence" and token.info == "python":
            exec(token.content, {})
        elif token.type.startswith("blockquote"):
            is_quote = token.nesting > 0
        elif token.type == "inline" and is_quote:
            assert squeezed(token.content) in squeezed(shown), f"{token.content}\nis not in\n{shown[:3000]}"
            quotes.append(token.content)
        elif token.type == "inline":
            prose = " ".join(child.content for child in token.children if child.type == "text")
            assert {*NUMBER.findall(FIXED.sub("", prose))} <= {*NUMBER.findall(" ".join(quotes))}, prose
    assert quotes


def anchors_of(page):
    tokens = tokens_of(page)
    headings = (tokens[at + 1].children for at, token in enumerate(tokens) if token.type == "heading_open")
    texts = ("".join(child.content for child in children).lower() for children in headings)
    return {re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in texts}


def links_of(page):
    rendered = MarkdownIt("commonmark").enable("table").render(page.read_text("utf-8"))
    return [unquote(link) for link in re.findall(r'(?:href|src)="([^"]*)"', rendered) if "://" not in link]


def test_every_link_leads_somewhere_and_every_page_is_linked():
    links = [(page, page.parent, link) for page in PAGES for link in links_of(page)]
    for folder in ("regreport", "tests", "benchmarks"):
        for source in (ROOT / folder).rglob("*.py"):
            links += [
                (source, ROOT, link) for link in re.findall(r"docs/[\w/-]+\.md[#\w-]*", source.read_text("utf-8"))
            ]
    anchors, reached, broken = {page: anchors_of(page) for page in PAGES}, set(), []
    for source, folder, link in links:
        name, _, anchor = link.partition("#")
        target = (folder / name).resolve() if name else source
        reached.add(target)
        if not target.exists() or (anchor and anchor not in anchors.get(target, ())):
            broken.append(f"{source.relative_to(ROOT)}: {link}")
    assert not broken
    assert {*PAGES, *DOCS.rglob("*.png")} <= reached


def test_the_reference_is_current():
    for path, text in runpy.run_path(str(DOCS / "make_reference.py"))["pages"]().items():
        assert path.read_text("utf-8") == text, "Run `make reference`."


def test_the_examples_are_what_their_script_makes():
    makers = runpy.run_path(str(EXAMPLES / "make_examples.py"))
    for path in EXAMPLES.glob("*.csv"):
        made = makers[path.stem]().reset_index(drop=True)
        stored = pd.read_csv(path, parse_dates=list(made.select_dtypes("datetime")))
        pd.testing.assert_frame_equal(stored, made, check_dtype=False)

"""Checks a user's folder of templates: a file or a message that overrides nothing would be ignored in silence."""

import os
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path, PurePosixPath

from fluent.syntax import ast

from regreport.report.text.catalogue import BUILT_IN, custom_messages, entries_of, leaves_folder
from regreport.runtime.errors import InputError, suggest

# Editors, file managers and Python leave these behind. They are ignored, like hidden files and backups.
_LITTER = ("__pycache__", "__init__.py", "__MACOSX", "Thumbs.db", "desktop.ini")


def checked_templates(given: str) -> Path:
    folder, known = Path(given), list(_files_in(BUILT_IN))
    for name in _files_in(folder):
        if leaves_folder(folder / name, folder):
            raise InputError(f"--templates: {name} is a link that leaves the folder.")
        if name not in known:
            raise InputError(f"--templates: {name} overrides nothing. The nearest files are {_nearest(name, known)}.")
        if name.endswith(".ftl"):
            _check_messages(folder, name)
    return folder


def _is_litter(name: str) -> bool:
    return name.startswith((".", "#")) or name.endswith("~") or name in _LITTER


def _files_in(folder: Path) -> Iterator[str]:
    for parent, subfolders, files in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not _is_litter(name))
        # A link to a folder is not followed, so it counts as a file.
        links = [name for name in subfolders if Path(parent, name).is_symlink()]
        for name in sorted(files + links):
            if not _is_litter(name):
                yield Path(parent, name).relative_to(folder).as_posix()


def _nearest(name: str, known: Collection[str]) -> str:
    """List the known files most like `name`. Those with the same stem come first, whatever their folder and suffix."""
    namesakes = [each for each in known if _stem(each) == _stem(name)]
    return ", ".join(dict.fromkeys([*namesakes, *get_close_matches(name, known, n=2, cutoff=0)]))


def _stem(name: str) -> str:
    return PurePosixPath(name).name.partition(".")[0]


def _check_messages(folder: Path, name: str) -> None:
    known = entries_of(BUILT_IN / name)
    for entry in custom_messages(folder, name).body:
        if not isinstance(entry, ast.Message):
            continue
        key = entry.id.name
        if key not in known:
            raise InputError(f'--templates: the message "{key}" in {name} overrides nothing. {suggest(key, known)}')
        if entry.value is None:
            raise InputError(f'--templates: the message "{key}" in {name} has no text.')

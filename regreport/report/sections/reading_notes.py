"""The decisions that were taken while the file was read."""

from collections.abc import Mapping
from typing import Any

from regreport.report.phrases import words
from regreport.report.text import Text, Value, listing, say, semicolons
from regreport.results.records import Results

_MOST_DECISIONS = 60
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK (GB 18030)",
    "cp932": "Shift-JIS",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "cp1253": "Windows-1253",
}
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}


def decisions(results: Results) -> Text:
    sentences = [_note(note) for note in results["data"]["notes"]]
    time = results["data"]["time"]
    if time and not results["settings"]["time"]:
        sentences.append(say("notes.time", column=time))
    if len(sentences) <= _MOST_DECISIONS:
        return sentences
    return [*sentences[:_MOST_DECISIONS], say("notes.more", count=len(sentences) - _MOST_DECISIONS)]


def _note(note: Mapping[str, Any]) -> Text:
    """Return a note's message, passing it all of the note's details."""
    details: dict[str, Value] = {**note, **_written_out(note)}
    return say(f"notes.kind-{note['kind']}", **details)


def _written_out(note: Mapping[str, Any]) -> dict[str, Value]:
    """Format those details of a note that its message cannot use as they are."""
    match note:
        case {"kind": "odd_cells"}:
            cells = words.odd_cells(note["column"], note["count"], note["marks"])
            return {"cells": cells, "place": words.recorded_place(note["place"])}
        case {"encoding": encoding}:
            return {"encoding": _ENCODINGS.get(encoding, encoding)}
        case {"separator": separator}:
            return {"name": _SEPARATORS.get(separator, "other")}
        case {"clock": str(clock)}:
            return {"clock": clock.replace(":", "_")}
        case {"year": year}:
            return {"first": str(year), "last": str(year + 99)}
        case {"place": place}:
            return {"place": words.recorded_place(place)}
        case {"codes": codes}:
            return {"codes": semicolons(codes)}
        case {"marks": marks}:
            return {"marks": listing(map(words.quoted, marks)), "different": len(marks)}
    return {}

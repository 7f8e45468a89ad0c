"""Coded columns with value labels, as Stata, SPSS and SAS keep them."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from regreport.reading.cells import Declared, Note, RawTable, cell_text
from regreport.reading.formats.frames import read_frame
from regreport.spec.names import tidy

_NON_ANSWER = re.compile(
    r"(?i)^\W*(-?\d+\W+)?(refus(ed|al)|declined? to|(do not|don.?t|does not|doesn.?t) know|can.?t (say|choose)"
    r"|no (answer|response|reply|data)"
    r"|not (applicable|asked|answered|ascertained|available|stated|reported|known|in universe)"
    r"|(item|question) not|inapp?|iap|niu|missing|unknown|prefer not|skipped|legitimate skip|valid skip|dk|rf|n/?a"
    r"|keine angabe|wei(ß|ss) nicht|verweigert|trifft nicht zu|ne sait pas|refus|no sabe|no contesta|ns/nc)\b"
    r"|^(不知道|拒绝回答|拒答|不适用|缺失|无法回答)"
)
# Beside these labels, "Refused" is an outcome rather than a non-answer.
_DECISION = re.compile(r"(?i)\b(approved|accepted|granted|consented|admitted)\b")
# SPSS calls any column with under 24 values nominal by itself, and some writers call every column so.
_MOST_ASSUMED_LEVELS = 23


@dataclass(frozen=True, kw_only=True)
class Variable:
    label: str | None = None
    unit: str | None = None
    value_labels: Mapping[Any, str] = field(default_factory=dict)
    # The level of measurement is nominal, ordinal or scale, where the format declares one.
    measure: str | None = None
    case_weight: bool = False
    problem: str | None = None


def read_labelled(frame: pd.DataFrame, variables: Mapping[str, Variable]) -> RawTable:
    notes: list[Note] = []
    declared = {}
    is_deliberate = any(variable.measure == "scale" for variable in variables.values())
    for name, variable in variables.items():
        declared[name] = Declared(
            label=variable.label, unit=variable.unit, case_weight=variable.case_weight, problem=variable.problem
        )
        if variable.case_weight:
            notes.append({"kind": "case_weight", "column": name})
        if not variable.value_labels and variable.measure != "nominal":
            continue
        codes = sorted(frame[name].dropna().unique().tolist())
        labels = {code: tidy(variable.value_labels[code]) for code in codes if code in variable.value_labels}
        # A dot or a blank stands for an unlabelled point of a scale.
        labels = {code: label for code, label in labels.items() if label.strip(" .-…_")}
        non_answers = _non_answers(codes, labels)
        answers = [code for code in codes if code not in non_answers]
        levels = _level_names(labels)
        declared[name] = replace(declared[name], value_labels={cell_text(code): levels[code] for code in levels})
        if _is_category(answers, labels, variable.measure):
            frame[name] = pd.Categorical(frame[name].map(levels), list(levels.values()), variable.measure == "ordinal")
            declared[name] = replace(declared[name], non_answers={levels[c]: cell_text(c) for c in non_answers})
            notes.append({"kind": "value_labels", "column": name})
        elif frame[name].dtype.kind in "iuf" or all(isinstance(code, int | float) for code in codes):
            most = len(frame) / 5 if is_deliberate else min(_MOST_ASSUMED_LEVELS, len(frame) / 4)
            nominal = variable.measure == "nominal" and 2 < len(answers) <= most and not any(c % 1 for c in answers)
            declared[name] = replace(declared[name], nominal=nominal, non_answers=non_answers)
            if nominal:
                notes.append({"kind": "nominal", "column": name})
            elif described := [f"{cell_text(code)} = {labels[code]}" for code in answers if code in labels][:5]:
                notes.append({"kind": "labelled_codes", "column": name, "codes": described})
    table = read_frame(frame)
    for name, own in table.declared.items():
        declared[name] = replace(declared.get(name, own), levels=own.levels, ordered=own.ordered)
    return replace(table, notes=notes, declared=declared)


def _non_answers(codes: list[Any], labels: Mapping[Any, str]) -> dict[Any, str]:
    """Return the codes labelled as refusals and the like, except one between real answers: a scale's midpoint."""
    found = {code: label for code, label in labels.items() if _NON_ANSWER.search(label)}
    if any(map(_DECISION.search, labels.values())):
        found = {code: label for code, label in found.items() if not label.lower().startswith("refus")}
    answers = [code for code in codes if code not in found]
    if len(answers) < 2:
        return {}

    def is_midpoint(code: Any) -> bool:
        return not isinstance(code, str) and code - 1 in answers and code + 1 in answers

    return {code: label for code, label in found.items() if not is_midpoint(code)}


def _is_category(answers: list[Any], labels: Mapping[Any, str], measure: str | None) -> bool:
    """Return whether the labels should become levels. Two codes fit the same either way, and read better labelled."""
    if len(answers) < 2 or not labels.keys() >= set(answers) or (measure == "scale" and len(answers) > 2):
        return False
    # A scale from 0 to 10 may label its inner points with their own numbers.
    return measure == "nominal" or sum(labels[code] == cell_text(code) for code in answers) <= len(answers) / 2


def _level_names(labels: Mapping[Any, str]) -> dict[Any, str]:
    """Return each code's level name, in the order of the codes. Codes that share a label get distinct names."""
    uses = Counter(labels.values())
    return {code: label if uses[label] == 1 else f"{label} ({cell_text(code)})" for code, label in labels.items()}

"""The settings matched to a table's columns: what is the target, a feature, a group or a time."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from regreport.data.blanks import (
    Blank,
    filled,
    indicator_name,
    indicators_of,
    with_blank_class,
    with_indicators,
    with_typical_values,
)
from regreport.data.level_order import natural_order
from regreport.data.missing_codes import Code, without_codes
from regreport.data.roles import is_plainly_levels, numbers_things, reason_to_set_aside
from regreport.data.subset import subset_of
from regreport.reading.request import Request
from regreport.reading.store import Stored
from regreport.reading.table import Column, Table, check_readable
from regreport.reading.values.dates import is_regular
from regreport.runtime.arrays import Mask
from regreport.runtime.errors import InputError
from regreport.spec.expressions import Node
from regreport.spec.formula import Formula, formula_target, parse_formula, split_absorbed, with_absorbed
from regreport.spec.model import ModelSpec
from regreport.spec.names import find_name, find_names
from regreport.spec.random_terms import resolved_random
from regreport.spec.scales import SCALES, Scale
from regreport.spec.settings import Settings

# The reason why a column that no option names is set aside is cached by the target's name and its own.
Reasons = dict[tuple[str, str], str | None]
# Given as the time column, this name stands for the order of the rows.
ROW_ORDER = "(row)"


@dataclass(frozen=True, kw_only=True, eq=False)
class ColumnRoles:
    # These settings spell every column as the table does.
    settings: Settings
    # In this table, the columns that are used as categories have been converted.
    table: Table
    target: str
    scale: Scale | None
    formula: Formula | None
    features: tuple[str, ...]
    named: frozenset[str]
    # The time column is the one named in the settings, or else a lone regular date column.
    time: str | None
    set_aside: Mapping[str, str]
    references: Mapping[str, str]
    # These codes are read as missing in `table`.
    codes: Sequence[Code]
    # In `table`, the missing values of these features are filled because they mean "does not apply".
    blanks: Mapping[str, Blank]
    # In `table`, the missing values of these features are filled with a typical value. The masks mark those rows.
    fills: Mapping[str, Mask]
    # This marks the rows that `--subset` chooses, and is None without that option.
    in_subset: Mask | None = None


def request_for(settings: Settings) -> Request:
    return Request(
        wanted=(settings.target or formula_target(settings.formula or "")[0],),
        header=settings.header,
        sheet=settings.sheet,
        encoding=settings.encoding,
        decimal=settings.decimal,
        date_order=settings.date_order,
        na_values=settings.na_values,
    )


def _resolved(settings: Settings, names: Mapping[str, object]) -> Settings:
    roles = ("target", "group", "time", "weights", "exposure", "trials", "failures", "frequency", "by", "segments")
    single = {key: getattr(settings, key) for key in (*roles, "survey_weights", "event", "entry")}
    single |= {} if settings.event else {"strata": settings.strata}
    several = {key: getattr(settings, key) for key in ("features", "exclude", "categorical", "absorb", "effect")}
    several |= {"fill": settings.fill, "gaps_as_level": settings.gaps_as_level, "describe": settings.describe}
    changes: dict[str, Any] = {key: find_name(name, names) for key, name in single.items() if name is not None}
    changes |= {key: find_names(entries, names) for key, entries in several.items()}
    if settings.event and settings.strata:
        changes["strata_columns"] = find_names([settings.strata], names)
    changes["reference"] = {find_name(name, names): level for name, level in settings.reference.items()}
    if len(changes["reference"]) < len(settings.reference):
        raise InputError(
            "--reference takes one level for each column, but a column was given twice.", "reference-twice"
        )
    changes["random"] = resolved_random(settings.random, names)
    changes["order"] = {find_name(name, names): levels for name, levels in settings.order.items()}
    changes["labels"] = {find_name(name, names): label for name, label in settings.labels.items()}
    changes["earlier_formulas"] = tuple(
        with_absorbed(terms, find_names(absorbed, names))
        for terms, absorbed in map(split_absorbed, settings.earlier_formulas)
    )
    return replace(settings, **changes)


def select_columns(table: Table, given: Settings, known: Reasons | None = None) -> ColumnRoles:
    """Assign each column its role. `known` caches the reasons to set columns aside, for later calls on this table."""
    known = {} if known is None else known
    typed_target, scale = formula_target(given.formula) if given.formula else (given.target or "", None)
    target, as_level = find_name(typed_target, table.columns), find_names(given.gaps_as_level, table.columns)
    subset, in_subset = subset_of(table, given.subset)
    table = _with_states_as_missing(table, given)
    if target in as_level and _has_classes(table.columns[target]):
        table, as_level = with_blank_class(table, target), tuple(name for name in as_level if name != target)
    table, blank_codes = without_codes(table, as_level, target, given.keep_values, beside=table.columns)
    own_columns, table = list(table.columns), with_indicators(table, as_level)
    if given.time == ROW_ORDER and ROW_ORDER not in table.columns:
        rows = Stored.of(np.arange(1.0, table.n_rows + 1), table.store)
        table = table.with_columns([Column(name=ROW_ORDER, kind="number", values=rows, missing=0)])
    settings = replace(_resolved(given, table.columns), subset=subset)
    spec = settings.model_spec
    spec.check_roles()
    special = set(spec.role_columns)
    for name in {*special, *settings.features, *settings.exclude, *spec.asked_about, *as_level, settings.segments} & {
        target
    }:
        raise InputError(
            f'"{name}" is the target, so it cannot have another role as well.', "target-has-role", name=name
        )
    wished = {*settings.categorical, *settings.reference, *settings.order, *filter(None, [settings.by])} - {target}
    set_aside = dict.fromkeys(settings.exclude, "excluded by option")
    table = _with_plain_levels(table, but={target, *special, *wished, *settings.exclude})

    def unnamed_features() -> list[str]:
        y = table.columns[target].values.read()
        others = [name for name in own_columns if name not in {target, *special, *settings.exclude}]
        wanted = {*wished, *settings.effect, *as_level}
        judged = {name: table.columns[name] for name in others if name not in wanted}
        new = {(target, name): column for name, column in judged.items() if (target, name) not in known}
        known.update(zip(new, table.store.map(partial(reason_to_set_aside, target=y), new.values()), strict=True))
        reasons = dict.fromkeys(others) | {name: known[target, name] for name in judged}
        if all(reasons.values()):
            # A sole feature is a feature, even if it counts 1, 2, 3.
            sole = [name for name in others if reasons[name] in ("row counter", "date")]
            reasons |= dict.fromkeys(
                [name for name in sole if reasons[name] == "date" or not table.columns[name].unnamed][-1:]
            )
        if all(reasons.values()):
            # With nothing else to go on, it is better to be told which cells to correct.
            reasons |= dict.fromkeys([name for name in others if reasons[name] == "unreadable"])
        set_aside.update({name: reason for name, reason in reasons.items() if reason})
        # With nothing else, the question is the trend in time.
        return [name for name in others if not reasons[name]] or list(filter(None, [settings.time]))

    formula, references = None, dict(settings.reference)
    if settings.formula:
        formula = _with_question(parse_formula(settings.formula, table.columns, unnamed_features), spec)
        features, named = formula.variables, {*formula.named}
        for node in (node for node in formula.nodes if node.op == "C"):
            wished.add(node.variables[0])
            references |= {node.variables[0]: node.value} if node.value is not None else {}
        for name in {target, *settings.exclude} & named:
            raise InputError(
                f'"{name}" is among the formula\'s terms, but is also the target or excluded.',
                "formula-role",
                name=name,
                control="formula",
            )
    elif settings.features:
        features = tuple(name for name in settings.features if name not in settings.exclude)
        named = set(features)
    else:
        features, named = tuple(unnamed_features()), set()

    features, named = tuple(dict.fromkeys((*features, *spec.asked_about))), {*named, *spec.asked_about}

    # A few numbered sites are levels, not amounts.
    wished |= {name for name in features if name not in named and _is_numbered_levels(table, name)}
    # Among levels that the user asked for, or among groups, any number is as good as another.
    coded = [
        name
        for name in (target, *features)
        if name not in {*special, *as_level} and (name not in wished or table.columns[name].non_answers)
    ]
    listed = [f"{name}={level}" for name, entries in settings.order.items() for level in ",".join(entries).split(",")]
    table, codes = without_codes(table, coded, target, (*settings.keep_values, *listed))
    in_arithmetic = (
        {name for node in formula.nodes if node.op != "column" for name in node.variables} if formula else set()
    )
    nominal = {name for name in (target, *features) if table.columns[name].nominal and name not in in_arithmetic}
    wished |= nominal - ({target} if "regression" in (settings.task, spec.family_task) or scale else set())
    categories = {*wished, *settings.absorb, *filter(None, [settings.group]), *({target} & {*settings.categorical})}
    numeric_group = settings.group in features and settings.group not in {*wished, *settings.absorb}
    categories -= {settings.group} if numeric_group else set()
    # A year can have both a trend and random effects, and then stays a number.
    categories |= {*spec.random_columns} - {*features}
    orders = {name: _without_unit(entries, table.columns[name].unit) for name, entries in settings.order.items()}
    table = table.with_columns([table.columns[name].as_category(table.store) for name in categories])

    if spec.response == "ordinal" and not table.columns[target].ordered:
        orders = {target: natural_order(table.columns[target].level_names) or ()} | orders
    table = table.with_columns([_in_order(table, name, levels) for name, levels in orders.items() if levels])

    for name in {*as_level} & {*special, *settings.absorb} - {*features}:
        raise InputError(
            f'--gaps-as-level takes features, and "{name}" has another role. Fill in its blank cells.',
            "only-features",
            option="gaps_as_level",
            name=name,
        )
    for name in {*settings.fill} & {target, *special, *as_level}:
        raise InputError(
            f'--fill takes features, and "{name}" has another role or is in --gaps-as-level.',
            "only-features",
            option="fill",
            name=name,
        )
    table, fills = with_typical_values(table, [name for name in settings.fill if name in features])
    table, blanks = filled(table, as_level, features)
    indicators = [name for name in indicators_of(table, blanks) if name not in {*features, *settings.exclude}]
    features, formula = (*features, *indicators), formula and _with_terms(formula, indicators)
    idle = {indicator_name(name) for name in as_level} - {*features, *own_columns}
    table = replace(table, columns={name: column for name, column in table.columns.items() if name not in idle})
    dates = [name for name, column in table.columns.items() if column.kind == "date" and name not in settings.exclude]
    time = settings.time or (None if settings.survey_weights else _lone_regular_date(table, dates, target))
    used = {target, time, *special, *features}
    unused = (name for name in table.columns if name not in used)
    set_aside = {name: set_aside.get(name, "date" if name in dates else "not selected") for name in unused}
    check_readable(table.columns[name] for name in (target, *features, *sorted(special)))
    return ColumnRoles(
        settings=settings,
        table=table,
        target=target,
        scale=SCALES[scale] if scale else None,
        formula=formula,
        features=features,
        named=frozenset(named | {*settings.categorical, *settings.reference, *settings.order}),
        time=time,
        set_aside=set_aside,
        references=references,
        codes=[*blank_codes, *codes],
        blanks=blanks,
        fills=fills,
        in_subset=in_subset,
    )


def _without_unit(entries: Sequence[str], unit: str | None) -> Sequence[str]:
    """Return levels such as "1 star" or "5%" as the numbers that they were read as."""
    if not unit:
        return entries
    return [re.sub(rf"{re.escape(unit.removesuffix('s'))}s?", "", entry, flags=re.IGNORECASE) for entry in entries]


def _in_order(table: Table, name: str, entries: Sequence[str]) -> Column:
    """Order a column's levels. A listed level that no row has is skipped, as a scale's rarest answer may be."""
    column = table.columns[name].as_category(table.store)
    listed = find_names(entries, column.level_names, may_lack=True)
    if lacking := [level for level in column.level_names if level not in listed]:
        shown = ", ".join(f'"{level[:60]}"' for level in lacking[:5]) + ", …" * (len(lacking) > 5)
        raise InputError(
            f'--order lacks {shown}, which "{name}" has. Add it there, or name it in --na-value.',
            "order-lacks",
            name=name,
            levels=lacking,
        )
    return column.in_order(listed, table.store)


def _has_classes(column: Column) -> bool:
    """Return whether a column is a category, or a number with one value, such as a 1 that marks only the events."""
    values = column.values.read()
    return column.kind == "category" or np.fmin.reduce(values) == np.fmax.reduce(values)


def _with_question(formula: Formula, spec: ModelSpec) -> Formula:
    for name in spec.effect:
        if name not in formula.variables:
            raise InputError(
                f'--effect "{name}" is not among the formula\'s terms. Add it there.',
                "formula-lacks",
                name=name,
                control="formula",
            )
    return _with_terms(formula, [spec.by] if spec.by and spec.by not in formula.variables else [])


def _with_terms(formula: Formula, names: Sequence[str]) -> Formula:
    if not names:
        return formula
    added = [(Node("column", value=name),) for name in names]
    return replace(formula, terms=tuple(sorted((*formula.terms, *added), key=len)))


def _with_states_as_missing(table: Table, given: Settings) -> Table:
    """Read words like "not rated" among numbers as missing, except in columns that are asked about or have a role."""
    if not (found := [each.without_status_words for each in table.columns.values() if each.without_status_words]):
        return table
    spec = given.model_spec
    named = tuple(name for name in (*spec.role_columns, *spec.asked_about) if name != ROW_ORDER)
    kept = find_names(named, table.columns)
    return table.with_columns([each for each in found if each.name not in kept])


def _with_plain_levels(table: Table, but: set[str]) -> Table:
    found = [
        each.as_category(table.store)
        for name, each in table.columns.items()
        if name not in but and is_plainly_levels(each)
    ]
    noted = [
        replace(each, notes=(*each.notes, {"kind": "labels_among_numbers", "column": each.name})) for each in found
    ]
    return table.with_columns(noted)


def _is_numbered_levels(table: Table, name: str) -> bool:
    column = table.columns[name]
    if column.kind != "number" or not numbers_things(name):
        return False
    values = column.values.read()
    return not np.nansum(values % 1) and len(np.unique(values)) > 2


def _lone_regular_date(table: Table, dates: list[str], target: str) -> str | None:
    varying = [name for name in dates if np.ptp(np.nan_to_num(table.columns[name].values.read()))]
    if len(varying) != 1 or varying == [target]:
        return None
    days = table.columns[varying[0]].values.read()
    return varying[0] if is_regular(np.sort(days)) else None

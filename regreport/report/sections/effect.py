"""Each effect in full: crude and adjusted, its adjusted means, all pairs, and how it moves in other fits."""

from collections.abc import Iterator, Sequence

from regreport.findings.question.records import Contrast, Effect, Mean
from regreport.report.blocks import Block, Figure, Heading, Paragraph, Table
from regreport.report.phrases import effects, words
from regreport.report.phrases.refits import refit_phrase
from regreport.report.sections.answer import cluster_warning, confounder_sentence, followed_name
from regreport.report.text import Text, Value, capitalised, listing, say, strong
from regreport.report.text.numbers import exists, p_phrase, p_value
from regreport.results.records import Results
from regreport.results.views import as_refitted, as_reported, effects_of


def effect_section(results: Results) -> Iterator[Block]:
    reported = as_reported(results)
    if results["effects"] and words.is_survival(reported):
        yield Paragraph(say("coefficients.survival"))
    for position, effect in enumerate(effects_of(results)):
        if len(results["effects"]) > 1:
            yield Heading(effect["feature"])
        yield from _contrast_tables(reported, effect)
        yield Paragraph(cluster_warning(reported, effect))
        yield from _means_table(reported, effect)
        yield Figure(f"effect-{position}", _figure_caption(reported, effect, is_lead=False))
        yield from _pairs_table(reported, effect)
        yield from _refits_table(reported, effect)
        yield Paragraph(confounder_sentence(reported, effect))


def effect_tables(results: Results) -> Iterator[Table]:
    """Yield the effects' tables alone, for the short forms of the report."""
    reported = as_reported(results)
    for effect in effects_of(results):
        for tables in (_contrast_tables, _means_table, _pairs_table, _refits_table):
            yield from tables(reported, effect)


def lead_caption(reported: Results) -> Text:
    return _figure_caption(reported, reported["effects"][0], is_lead=True)


def _figure_caption(results: Results, effect: Effect, is_lead: bool) -> Text:
    """Caption the figure. Page one draws contrasts if there is a `by`, else means; the section draws both."""
    values = {"feature": effect["feature"], "level": words.level(results)}
    means = say("effect.figure-means", mean=effects.mean_name(results), adjusted=bool(effect["adjusters"]), **values)
    contrasts = say(
        "effect.figure-contrasts",
        measure=effects.measure_name(results),
        by=effect["by"] or "",
        has_by=bool(effect["by"]),
        **values,
    )
    if is_lead:
        return contrasts if effect["by"] else means
    return [means, contrasts] if effects.has_means(effect) else contrasts


def _intervals(results: Results) -> Text:
    return say("effect.intervals", level=words.level(results), errors=words.stated_errors(results))


def _estimate_head(results: Results) -> list[Text]:
    return [say(f"effect.head-{effects.measure(results)}", level=words.level(results)), say("tables.p")]


def _estimate_cells(results: Results, contrasts: Sequence[Contrast | None]) -> list[list[Text]]:
    """Return two cells for each contrast: the estimate with its interval, and the p-value."""
    estimates = effects.contrast_column(results, contrasts)
    return [[text, p_value(each["p_value"]) if each else None] for text, each in zip(estimates, contrasts, strict=True)]


def _contrast_rows(results: Results, effect: Effect, contrasts: Sequence[Contrast]) -> list[list[Text]]:
    cells = _estimate_cells(results, contrasts)
    return [[*_labels(results, effect, each), *own] for each, own in zip(contrasts, cells, strict=True)]


def _labels(results: Results, effect: Effect, contrast: Contrast) -> list[Text]:
    comparison = effects.comparison(results, effect, contrast)
    if not effect["by"]:
        return [comparison]
    return [say("effect.all-levels") if contrast["given"] is None else contrast["given"], comparison]


def _label_head(effect: Effect) -> list[Text]:
    return [*filter(None, [effect["by"]]), effect["feature"]]


def _contrast_tables(results: Results, effect: Effect) -> Iterator[Table]:
    adjusters, labels = [*effect["adjusters"], *words.absorbed(results)], _label_head(effect)
    has_crude = bool(effect["crude"] and (effect["adjusters"] or effect["by"]))
    contrasts = [*effect["contrasts"], *effect["average"]]
    rows = _contrast_rows(results, effect, contrasts)
    if has_crude:
        crude = _estimate_cells(results, [effects.matching_contrast(each, effect["crude"]) for each in contrasts])
        rows = [[*row[: len(labels)], *own, *row[len(labels) :]] for row, own in zip(rows, crude, strict=True)]
    outcome = words.event(results) if words.has_one_event(results) else words.fitted_target(results)
    caption = [
        say("effect.contrasts", target=outcome, feature=effect["feature"], rows=words.fitted_rows(results)),
        say("effect.adjusted-for", features=listing(adjusters, 20)) if adjusters else None,
        _intervals(results),
        _tests(effect),
    ]
    head = [*labels, *_estimate_head(results) * (2 if has_crude else 1)]
    groups = [(None, len(labels)), (effects.crude_name(results), 2), (say("effect.adjusted"), 2)] if has_crude else []
    yield Table(caption, head, rows, text_columns=range(len(labels)), groups=groups, narrow=not has_crude)
    if effect["differences"]:
        values = {"by": effect["by"], "baseline": effect["contrasts"][0]["given"], "ratio": effects.is_ratio(results)}
        rows = _contrast_rows(results, effect, effect["differences"])
        head = [*labels, say("effect.head-change", level=words.level(results), ratio=effects.is_ratio(results))]
        yield Table(
            say("effect.differences", **values), [*head, say("tables.p")], rows, text_columns=(0, 1), narrow=True
        )


def _tests(effect: Effect) -> Text:
    if effect["by"] and exists(effect["interaction_p_value"]):
        return say("effect.interaction-test", by=effect["by"], p_value=p_phrase(effect["interaction_p_value"]))
    if len(effect["contrasts"]) > 1 and exists(effect["p_value"]):
        return say("effect.joint-test", feature=effect["feature"], p_value=p_phrase(effect["p_value"]))
    return None


def _means_table(results: Results, effect: Effect) -> Iterator[Table]:
    if not effects.has_means(effect):
        return
    has_classes = effect["means"][0]["of_class"] is not None
    differences = effect["mean_differences"] if effect["kind"] == "levels" else []
    columns = [effects.mean_column(results, effect["means"])]
    if differences:
        columns.append(effects.mean_column(results, [_difference_to(mean, differences) for mean in effect["means"]]))
    rows = []
    for mean, *cells in zip(effect["means"], *columns, strict=True):
        labels = [mean["of_class"]] if has_classes else []
        labels += [mean["given"]] if effect["by"] else []
        rows.append([*labels, words.value_of(results, effect["feature"], mean["level"]), *cells])
    names = [*([results["data"]["target"]] if has_classes else []), *_label_head(effect)]
    units: dict[str, Value] = {"level": words.level(results), "shares": words.are_shares(results)}
    head = [
        *names,
        say("effect.head-mean", **units),
        *([say("effect.head-mean-difference", **units)] if differences else []),
    ]
    caption = say("effect.means", mean=effects.mean_name(results), feature=effect["feature"])
    yield Table(caption, head, rows, text_columns=range(len(names)), narrow=True)


def _difference_to(mean: Mean, differences: Sequence[Contrast]) -> Contrast | None:
    wanted = (mean["level"], mean["given"], mean["of_class"])
    return next((each for each in differences if (each["end"], each["given"], each["of_class"]) == wanted), None)


def _pairs_table(results: Results, effect: Effect) -> Iterator[Table]:
    if effect["pairs"]:
        labels = _label_head(effect)
        rows = _contrast_rows(results, effect, effect["pairs"])
        caption = say("effect.pairs", feature=effect["feature"], has_by=bool(effect["by"]), by=effect["by"] or "")
        yield Table(caption, [*labels, *_estimate_head(results)], rows, text_columns=range(len(labels)), narrow=True)


def _refits_table(results: Results, effect: Effect) -> Iterator[Table]:
    if not effect["refits"] or not (followed := effect["followed"]):
        return
    alike = [refit["contrast"] if _has_same_scale(results, refit["remedy"]) else None for refit in effect["refits"]]
    own, *others = _estimate_cells(results, [followed, *alike])
    rows = [[strong(say("effect.as-reported")), *own]]
    for refit, cells in zip(effect["refits"], others, strict=True):
        if refit["remedy"] is None:
            rows.append([say("effect.without", feature=refit["without"]), *cells])
            continue
        remedy = results["remedies"][refit["remedy"]]
        refitted, is_plain = as_refitted(results, remedy), remedy["kind"] == "plain"
        name: Text = say("effect.plain") if is_plain else say("effect.refitted", how=refit_phrase(results, remedy))
        if (effects.measure(refitted), refitted["scale"]) != (effects.measure(results), results["scale"]):
            name = say("effect.on-own-scale", name=name, measure=effects.measure_name(refitted))
        if not _has_same_scale(results, refit["remedy"]):
            (cells,) = _estimate_cells(refitted, [refit["contrast"]])
        rows.append([name, *cells])
    caption = capitalised(say("effect.refits", name=followed_name(results, effect, followed)))
    head = [say("effect.head-fit"), say("effect.head-estimate", level=words.level(results)), say("tables.p")]
    yield Table(caption, head, rows, narrow=True)


def _has_same_scale(results: Results, remedy: int | None) -> bool:
    refitted = results if remedy is None else as_refitted(results, results["remedies"][remedy])
    return (refitted["scale"], words.fitted_target(refitted)) == (results["scale"], words.fitted_target(results))

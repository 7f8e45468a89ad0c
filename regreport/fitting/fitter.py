"""Any number of models fitted to one sample."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regreport.data.chunks import Chunks
from regreport.data.sample import Sample
from regreport.data.study import Study
from regreport.data.summaries import Summaries, can_share_a_pass, summarise_together
from regreport.fitting.families.family import Estimation
from regreport.fitting.fit import Fit
from regreport.fitting.imputation.plan import CountedGapsError
from regreport.fitting.imputation.pooling import pooled
from regreport.fitting.structures.absorbed import NothingWithinError
from regreport.runtime.errors import InputError
from regreport.spec.model import ModelSpec


def estimate(specs: Sequence[ModelSpec], sample: Sample, with_diagnostics: bool = False) -> Iterator[Estimation]:
    """Each on all its usable rows, pooled where gaps are imputed, with no fit where the rows cannot bear it."""
    for found in estimate_unpooled(specs, sample, with_diagnostics):
        yield replace(found, fit=as_pooled(found.fit, sample))


def as_pooled(fit: Fit | None, sample: Sample) -> Fit | None:
    return pooled(fit, sample.runner) if sample.pools else fit


def estimate_unpooled(specs: Sequence[ModelSpec], sample: Sample, with_diagnostics: bool) -> Iterator[Estimation]:
    """Where gaps are imputed, on the first completed copy.

    Models on the same rows share the pass that summarises them. Each is finished only when it is asked for, so that
    the residuals of all need not be in memory at once.
    """
    return fit_studies([_study_of(spec, sample) for spec in specs], sample, with_diagnostics)


def fit_studies(
    studies: list[Study | None], sample: Sample, with_diagnostics: bool = False, whole: Summaries | None = None
) -> Iterator[Estimation]:
    """The list is emptied as its studies are fitted. `whole` is of a study from which each only omits terms."""
    summaries = {each: whole.of_part(each.design) for each in studies if each and whole and whole.holds(each.design)}
    for together in _by_pass([study for study in studies if study and study not in summaries]):
        summaries.update(zip(together, summarise_together(together, sample.runner), strict=True))
    while studies:
        if (study := studies.pop(0)) is None:
            yield Estimation(None)
        else:
            yield _fit(Chunks(study, sample.runner), summaries.pop(study), with_diagnostics)


def _fit(chunks: Chunks, summaries: Summaries, with_diagnostics: bool) -> Estimation:
    try:
        return chunks.study.family.fit(chunks, summaries, with_diagnostics)
    except NothingWithinError:
        return Estimation(None)


def _study_of(spec: ModelSpec, sample: Sample) -> Study | None:
    try:
        return sample.study(spec, with_split=False)
    except CountedGapsError:
        raise
    except InputError:
        return None


def _by_pass(studies: Sequence[Study]) -> list[list[Study]]:
    passes: list[list[Study]] = []
    for study in studies:
        if shared := next((others for others in passes if can_share_a_pass(study, others)), None):
            shared.append(study)
        else:
            passes.append([study])
    return passes

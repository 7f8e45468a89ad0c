"""The step that holds a few dates fixed, so that what was only recorded on some of them does not get their credit."""

import pandas as pd

from regreport.checks.finding import Status
from regreport.checks.independence import intraclass_correlation
from regreport.data.ordering import series_column, time_columns
from regreport.fitting.model import FittedModel
from regreport.selection.rewriting import as_formula
from regreport.spec.formula import quoted
from regreport.spec.revision import Revision

_MOST_DATES, _ROWS_PER_DATE = 60, 20
# The dates must explain this share of what the features leave.
_LEAST_CORRELATION = 0.1


def dates(model: FittedModel) -> Revision | None:
    study, fit = model.study, model.fit
    if not fit or fit.exact or fit.blocks > 1 or study.time is not None or model.spec.features:
        return None
    for name in time_columns(study)[:1]:
        if study.selection.set_aside.get(name) != "date" or study.table.columns[name].missing:
            continue
        count = len(pd.unique(study.values_of(name)))
        # In a panel every unit has every date, so none can get a date's credit.
        if count > min(_MOST_DATES, len(study) / _ROWS_PER_DATE) or series_column(study, name):
            continue
        shared = intraclass_correlation(fit, name, [name])
        if shared and shared["status"] == Status.FAIL and shared["correlation"] > _LEAST_CORRELATION:
            return Revision("dates", ["independence"], as_formula(model, more=[f"C({quoted(name)})"]), [name])
    return None

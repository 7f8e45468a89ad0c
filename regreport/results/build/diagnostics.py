"""The classical tests of the residuals, and the most influential rows."""

import numpy as np

from regreport.fitting.fit import Fit
from regreport.fitting.hypotheses import Test
from regreport.fitting.model import FittedModel
from regreport.results.records.inference import Diagnostics, ResidualTest, RowInfluence
from regreport.runtime.arrays import Indices


def diagnostics_of(model: FittedModel) -> Diagnostics | None:
    fit, found = model.pooled, model.diagnostics
    if fit is None or found is None:
        return None
    if breusch_pagan := _test(found.breusch_pagan):
        breusch_pagan["df"] = found.breusch_pagan.df
    if reset := _test(found.reset):
        reset["df1"] = found.reset.df
        reset["df2"] = round(fit.df_residual) - found.reset.df
    return Diagnostics(
        vif=[{"feature": name, "gvif": each.gvif, "df": each.df} for name, each in found.vif.items()],
        breusch_pagan=breusch_pagan,
        reset=reset,
        durbin_watson=found.durbin_watson,
        shapiro=_test(found.shapiro),
        top_cooks=_influence(fit, found.top_cooks),
    )


def _test(test: Test) -> ResidualTest | None:
    if not np.isfinite(test.statistic):
        return None
    return ResidualTest(statistic=test.statistic, p_value=test.p_value)


def _influence(fit: Fit, positions: Indices) -> list[RowInfluence]:
    studentized = fit.studentized(positions)
    if studentized is None:
        studentized = np.full(len(positions), np.nan)
    return [
        RowInfluence(
            row=fit.study.row_number(position),
            cooks_distance=fit.cooks[position],
            leverage=fit.leverage[position],
            studentized_residual=residual,
        )
        for position, residual in zip(positions, studentized, strict=True)
    ]

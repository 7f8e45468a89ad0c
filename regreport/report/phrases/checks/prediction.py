"""The wording of the checks of how the models predict."""

from regreport.prediction.checks.calibration import CalibrationEvidence
from regreport.prediction.checks.overfitting import OVERFIT_RATIOS, OverfittingEvidence
from regreport.prediction.checks.signal import SignalEvidence
from regreport.prediction.checks.underfitting import UnderfittingEvidence
from regreport.report.phrases import words
from regreport.report.phrases.checks.wording import Wording
from regreport.report.text import Text, capitalised, say
from regreport.report.text.numbers import exists, or_nan, significant

# An overall test with a p-value below this is no longer described as within chance.
_CONVENTIONAL_P = 0.05
# A ratio nearer to 1 than this needs a third digit.
_PLAIN_RATIO = 1.5
# As shares of the loss, the first gain justifies recommending a model; the second needs explaining if the check passes.
_WORTHWHILE_GAIN, _LARGE_GAIN = 0.01, 0.1
# These fits appear in the report but are not among the models compared.
_REFITS = ("reported", "refit")


class Calibration(Wording[CalibrationEvidence]):
    def evidence(self) -> Text:
        model = words.model(self.results, self.measured["model"])
        if self.passes:
            return self.say("findings.calibration-sound", model=model)
        return say("findings.calibration-off", model=model, points=significant(100 * self.measured["gap"], 1))


class Signal(Wording[SignalEvidence]):
    def evidence(self) -> Text:
        if self.passes:
            return self.say("findings.signal-sound")
        if not exists(self.measured["p_value"]):
            return say("findings.signal-none")
        if not self.fails:
            return self.say("findings.signal-beyond-chance")
        if or_nan(self.measured["p_value"]) >= _CONVENTIONAL_P:
            return self.say("findings.signal-within-chance")
        return self.say("findings.signal-barely-beyond-chance")


class Overfitting(Wording[OverfittingEvidence]):
    def evidence(self) -> Text:
        ratio = or_nan(self.measured["ratio"])
        seen = say(
            "findings.overfitting-ratio",
            loss=words.loss_name(self.results),
            model=words.plain_model(self.results),
            ratio=significant(ratio, 2 if ratio > _PLAIN_RATIO else 3),
        )
        return [seen, say("findings.overfitting-excused")] if self.passes and ratio >= OVERFIT_RATIOS.fail else seen

    def consequence(self) -> Text:
        return say("findings.overfitting-consequence", has_r2=self.results["comparison"]["plain"] == "ols")

    def advice(self) -> Text:
        if self.measured["better"] and or_nan(self.measured["gain"]) > _WORTHWHILE_GAIN:
            return self.say("findings.overfitting-use-other", model=words.model(self.results, self.measured["better"]))
        return super().advice()


class Underfitting(Wording[UnderfittingEvidence]):
    def evidence(self) -> Text:
        plain = words.plain_model(self.results)
        if self.measured["best"] in _REFITS:
            return self.say("findings.underfitting-refit-gain", plain=plain)
        if not self.passes:
            return self.say("findings.underfitting-gain", model=capitalised(self._best()), plain=plain)
        overfits = words.check_of(self.results, "overfitting")["status"] in ("fail", "caution")
        gains_by_shrinking = overfits and or_nan(self.measured["gain"]) > _LARGE_GAIN
        return say("findings.underfitting-sound", plain=plain, gains_by_shrinking=gains_by_shrinking)

    def advice(self) -> Text:
        if self.measured["best"] in _REFITS:
            return self.say("findings.underfitting-use-refit")
        return say("findings.underfitting-use-other", model=self._best())

    def _best(self) -> Text:
        return words.model(self.results, self.measured["best"])

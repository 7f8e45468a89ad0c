"""The note that two reports quote different kinds of errors, which moves intervals though the fit is the same."""

from regreport.report.phrases import words
from regreport.report.text import Text, say
from regreport.results.records import Results


def errors_change(old: Results, new: Results) -> Text:
    if not old["inference"] or not new["inference"] or (then := _errors(old)) == (now := _errors(new)):
        return None
    return say("changes.errors", old=then, new=now)


def _errors(results: Results) -> Text:
    inference = words.plain_fit(results)
    # Reports that predate the choice of errors quoted classical ones.
    if "errors" not in inference:
        return say("names.errors-classical")
    if inference["errors"] == "robust" and inference["robust_kind"] == "cluster":
        return say("changes.errors-by", errors=words.stated_errors(results), column=words.cluster_column(results))
    return words.stated_errors(results)

"""The sentences that each part of the report adds where missing values were imputed."""

from regreport.report.phrases import words
from regreport.report.text import Text, listing, say
from regreport.report.text.numbers import percent
from regreport.results.records import Results

_MOST_NAMED = 6


def in_source_line(results: Results) -> Text:
    if not (imputed := results["data"].get("imputed")):
        return None
    return say("imputation.source", rows=imputed["rows"])


def in_data(results: Results) -> Text:
    if not (imputed := results["data"].get("imputed")):
        return None
    columns = listing(imputed["values"], _MOST_NAMED)
    return [
        say("imputation.filled", rows=imputed["rows"], columns=columns, copies=imputed["copies"]),
        say("imputation.who-uses-what"),
    ]


def in_caption(results: Results) -> Text:
    inference = results["inference"]
    if not inference or not (copies := inference.get("pooled_copies")):
        return None
    slopes = [each for each in inference["coefficients"] if each.get("missing_information") is not None]
    if not slopes:
        return say("imputation.pooled", copies=copies)
    largest = max(slopes, key=lambda each: each["missing_information"] or 0)
    share = percent(largest["missing_information"])
    return [
        say("imputation.pooled", copies=copies),
        say("imputation.information", share=share, term=words.term(largest["term"])),
    ]


def in_method(results: Results) -> Text:
    if not (imputed := results["data"].get("imputed")):
        return None
    return [
        say("imputation.method", rows=imputed["rows"], copies=imputed["copies"]),
        say("imputation.method-pooling"),
        say("imputation.method-others"),
    ]

"""The results with another of their three models in the plain one's place, so that one section can describe any."""

from regreport.results.records import Results


def as_reported(results: Results) -> Results:
    """About the model that page one describes."""
    if "reported" not in results or not (reported := results["reported"])["decisions"]:
        return results
    return {
        **results,
        "family": reported["family"],
        "settings": reported["settings"],
        "data": reported["data"],
        "inference": reported["inference"],
        "diagnostics": reported["diagnostics"],
        "checks": reported["checks"],
    }


def as_compared(results: Results) -> Results:
    """With the target and the rows that the models which predict were given."""
    if (compared := results.get("compared")) is None:
        return results
    return {**results, "family": compared["family"], "settings": compared["settings"], "data": compared["data"]}

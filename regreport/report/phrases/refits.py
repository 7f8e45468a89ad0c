"""What a remedy does, in words that follow "refitted"."""

from collections.abc import Sequence

from regreport.report.phrases import words
from regreport.report.text import Text, listing, say
from regreport.results.records import Remedy, Results


def refit_phrase(results: Results, remedy: Remedy) -> Text:
    kind, subjects = remedy["kind"], remedy["subjects"]
    if kind == "curve":
        subject = missed_shapes(results)
    elif kind == "rows":
        subject = words.row_list(subjects)
    elif kind == "with_outliers":
        subject = None
    else:
        subject = listing(subjects, 3)
    return say(f"refits.remedy-{kind}", subject=subject, target=results["data"]["target"])


def missed_shapes(results: Results) -> Text:
    """Name the curves and interactions that the linearity check found."""
    bends = words.check_of(results, "linearity")["evidence"]["bends"]
    curved = [bend["features"][0] for bend in bends if bend["shape"] != "interaction"]
    return shapes(curved, [bend["features"] for bend in bends if bend["shape"] == "interaction"])


def shapes(curved: Sequence[str], products: Sequence[Sequence[str]]) -> Text:
    pairs = [say("refits.pair", first=first, second=second) for first, second in products]
    curves = say("refits.curves", count=len(curved), features=listing(curved, 4))
    interactions = say("refits.interactions", count=len(pairs), pairs=listing(pairs, 2))
    if curved and pairs:
        return say("refits.curves-and-interactions", curves=curves, interactions=interactions)
    return curves if curved else interactions

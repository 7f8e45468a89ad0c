"""What a remedy does, in words that follow "refitted"."""

from regreport.report import words
from regreport.report.text import Text, listing, say
from regreport.results.records import Remedy, Results


def refit_phrase(results: Results, remedy: Remedy) -> Text:
    kind, subjects = remedy["kind"], remedy["subjects"]
    if kind == "curve":
        subject = missed_shapes(results)
    elif kind == "rows":
        subject = words.places(results, subjects)
    else:
        subject = listing(subjects, 3)
    return say(f"refits.remedy-{kind}", subject=subject, target=results["data"]["target"])


def missed_shapes(results: Results) -> Text:
    """The curves and interactions that the linearity check found."""
    curved, pairs = [], []
    for bend in words.check_of(results, "linearity")["evidence"]["bends"]:
        if bend["shape"] == "interaction":
            first, second = bend["features"]
            pairs.append(say("refits.pair", first=first, second=second))
        else:
            curved.append(bend["features"][0])
    curves = say("refits.curves", count=len(curved), features=listing(curved, 4))
    interactions = say("refits.interactions", count=len(pairs), pairs=listing(pairs, 2))
    if curved and pairs:
        return say("refits.curves-and-interactions", curves=curves, interactions=interactions)
    return curves if curved else interactions

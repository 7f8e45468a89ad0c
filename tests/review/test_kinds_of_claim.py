"""`verify` and `diff` on units, identities, groups and comparisons."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from tables import invoices, quick, shops, table_for

from regreport import diff, verify


def changes(folder, old, new):
    old.save(folder / "old.json")
    new.save(folder / "new.json")
    return " ".join(str(diff(folder / "old.json", folder / "new.json")).split())


@pytest.mark.parametrize(
    ("frame", "edit"),
    [
        (shops(np.random.default_rng(0), in_july=90), lambda claim: claim.update(share=0.5)),
        (invoices(np.random.default_rng(0)), lambda claim: claim.update(together_with=["team"])),
        (table_for("gaps_as_level"), lambda claim: claim["comparisons"][0].update(end_mean=70.0)),
    ],
    ids=["unit", "identity", "comparison"],
)
def test_a_report_reproduces_until_a_claim_is_edited(frame, edit, tmp_path):
    analysis = quick(frame, "y")
    analysis.save(path := tmp_path / "report.json")
    assert verify(path, frame).exit_status == 0
    results = analysis.to_dict()
    edit(results["claims"][0])
    path.write_text(json.dumps(results), "utf-8")
    assert verify(path, frame).exit_status == 1


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_diff_words_a_slope_that_became_an_identity(lang, tmp_path):
    frame = invoices(np.random.default_rng(0))
    old, new = quick(frame, "y", features="rate", lang=lang), quick(frame, "y", lang=lang)
    assert [each.results["claims"][0]["feature"] for each in (old, new)] == ["rate", "rate"]
    assert "rate" in changes(tmp_path, old, new)


def test_diff_words_levels_that_became_a_unit(tmp_path):
    frame = shops(np.random.default_rng(0))
    old, new = quick(frame, formula="y ~ C(shop)"), quick(frame, formula="y ~ a | shop")
    assert "shop: now described as" in changes(tmp_path, old, new)


@pytest.mark.parametrize(
    ("kind", "column"),
    [
        ("gaps_as_level", "depth"),
        ("impute", "b"),
        ("gappy", "k"),
        ("twins", "k"),
        ("nested", "make"),
        ("odd_values", "4"),
    ],
)
def test_diff_words_each_decision_with_its_subjects(kind, column, tmp_path):
    frame = table_for(kind)
    adopted = changes(tmp_path, quick(frame, "y", plain=True), quick(frame, "y")).split("Now adopted: ")[1]
    assert column in re.findall(r"\w+", adopted.split(".")[0])


def test_another_leader_of_a_group_is_no_change_of_conclusion(tmp_path):
    random = np.random.default_rng(0)
    size, noise = random.normal(size=(2, 200))
    u, v = size + random.normal(0, 0.05, (2, 200))
    old, new = (quick(pd.DataFrame({"u": u, "v": v, "y": 3 * each + noise / 2}), "y") for each in (u, v))
    assert [(each.results["claims"][0]["feature"], len(each.results["claims"])) for each in (old, new)] == [
        ("u", 1),
        ("v", 1),
    ]
    assert "stated as associated" not in changes(tmp_path, old, new)

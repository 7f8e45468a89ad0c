"""Against R's answers for simulated tables, which need nothing beside the checkout."""

import pytest
from helpers import R_CASES, analyzed_as_r, assert_matches


@pytest.mark.parametrize("name", R_CASES)
def test_equals_r(name):
    case = R_CASES[name]
    expected = {key: case[key] for key in ("inference", "diagnostics") if key in case}
    assert_matches(analyzed_as_r(name, models="baseline").results, expected, case.get("tolerance", 1e-8))

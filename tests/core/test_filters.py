import numpy as np
import pytest

from ppigui.core.errors import InputError
from ppigui.core.filters import passing, split_query

COLUMNS = {
    "Prey": np.array(["TP53", "MDM2", "ATM"], object),
    "P": np.array([1e-5, 0.01, np.nan]),
    "Saint_BFDR": np.array([0, 0.05, 0.5]),
    "Fold change": np.array([2000, -1, 3]),
    "Fold error": np.array([1, 1, 1]),
    "Known": np.array([True, False, True]),
}


@pytest.mark.parametrize(
    ("text", "rows"),
    {
        "p<1e-3": [0],
        " P  <=  0,01 ": [0, 1],
        "bfdr≤5%": [0, 1],
        "fold change > -1": [0, 2],
        '"Fold change">=1,000': [0],
        "p!=0.01": [0],
        "prey = tp53": [0],
        "Prey!='ATM'": [0, 1],
        "known=yes": [0, 2],
        "BFDR<0.1 and fold change>0": [0],
        "BFDR<0,1; fold change>0, p<1": [0],
    }.items(),
)
def test_conditions_as_people_type_them(text, rows):
    assert np.flatnonzero(passing([text], COLUMNS)).tolist() == rows


@pytest.mark.parametrize(
    ("text", "cause"),
    {
        "BFDR": "needs a column, a sign and a value",
        "BFDR<=": "needs a column, a sign and a value",
        "BFDR<low": "low is not a number",
        "MIST>0.7": 'no column "MIST". Choose from: Prey, P, ',
        "fold>2": "several columns fit.*Fold change, Fold error",
        "prey>2": "holds text",
    }.items(),
)
def test_a_condition_that_cannot_be_meant_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        passing([text], COLUMNS)


def test_a_query_mixes_words_and_conditions():
    conditions, words = split_query("ribosome fold change > 2 large p<1e-3 bfdr <", list(COLUMNS))
    assert (list(map(str, conditions)), words) == (["fold change>2", "p<1e-3"], ["ribosome", "large"])

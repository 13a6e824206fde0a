import numpy as np
import pytest
from scipy import stats

from core.distributions import binomial, chi_square_critical, chi_square_tail, student_critical
from core.ensembles.condorcet import majority_accuracy

FREEDOMS = [*range(1, 13), 49, 50, 199, 1000, 4901]
LEVELS = [0.4, 0.05, 0.025, 1e-3, 1e-5]


@pytest.mark.parametrize("freedom", FREEDOMS)
def test_tails_and_critical_values_are_scipys(freedom):
    for statistic in [0, 1e-12, *np.geomspace(0.01, 1e6, 40), *(freedom * np.linspace(0.8, 1.3, 6))]:
        expected = stats.chi2.sf(statistic, freedom)
        assert chi_square_tail(statistic, freedom) == pytest.approx(expected, rel=1e-9, abs=1e-300)
    for level in LEVELS:
        assert chi_square_critical(level, freedom) == pytest.approx(stats.chi2.isf(level, freedom), rel=1e-9)
        assert student_critical(level, freedom) == pytest.approx(stats.t.isf(level, freedom), rel=1e-8)


@pytest.mark.parametrize("chance", [0, 0.05, 0.5, 0.65, 0.95, 1])
def test_the_binomial_and_a_majority_are_scipys(chance):
    voters = np.array([1, 2, 3, 10, 101, 500])
    for trials in (0, *voters):
        expected = stats.binom.pmf(np.arange(trials + 1), trials, chance)
        assert binomial(trials, chance) == pytest.approx(expected, rel=1e-9, abs=1e-100)
    majority = stats.binom.sf(voters // 2, voters, chance) + stats.binom.pmf(voters / 2, voters, chance) / 2
    assert majority_accuracy(voters, chance) == pytest.approx(majority, rel=1e-9, abs=1e-100)

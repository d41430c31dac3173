"""The percentile of the epidemics' spacing, against listing every way that they can lie."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise, product

import pytest

from companion.odds.spacing import spacing


def cruelty(places):
    gaps = [later // 2 - earlier // 2 for earlier, later in pairwise(places)]
    return -min(gaps), gaps.count(min(gaps))


@pytest.mark.parametrize("sizes", [(10, 10), (5, 5, 4), (4, 3, 3, 3), (3, 3, 3, 2, 2)])
def test_every_spacing_ranks_as_it_does_among_all_shuffles(sizes):
    piles = [range(sum(sizes[:at]), sum(sizes[: at + 1])) for at in range(len(sizes))]
    shuffles = list(product(*piles))
    ranks = [cruelty(it) for it in shuffles]
    turns = [Counter(at // 2 for at in pile) for pile in piles]
    found = [spacing([at // 2 for at in it], turns) for it in shuffles]
    for it, rank in zip(found, ranks, strict=True):
        assert it.closest == -rank[0]
        assert it.crueller_than == Fraction(sum(other < rank for other in ranks), len(ranks))
        assert it.kinder_than == Fraction(sum(other > rank for other in ranks), len(ranks))
    assert sum(it.percentile for it in found) == 50 * len(found)


@pytest.mark.parametrize("turns", [[], [1], [1, 2], [1, 3, 4]])
def test_too_few_epidemics_or_a_misplaced_one_have_no_figure(turns):
    assert spacing(turns, [{1: 2, 2: 2}, {3: 2}]) is None

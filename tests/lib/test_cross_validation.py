import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_equal

from neurona.data.cross_validation import create_folds
from neurona.data.table_reader import TableError


@given(st.lists(st.integers(5, 60), min_size=2, max_size=6), st.integers(0, 99))
def test_every_row_is_tested_once_and_every_class_is_stratified(counts, seed):
    y = np.repeat(np.arange(len(counts)), counts)
    splits = create_folds(y, seed=seed)
    assert_equal(np.sort(np.concatenate([test for *_, test in splits])), np.arange(len(y)))
    for train, validation, test in splits:
        assert_equal(np.sort(np.concatenate([train, validation, test])), np.arange(len(y)))
        assert len(validation) and len(set(y[train])) == len(counts)
        assert (abs(np.bincount(y[test]) - np.array(counts) / 5) < 1).all()


@pytest.mark.parametrize("count", [5, 6, 40])
def test_no_group_is_in_two_sets(count):
    groups = np.repeat(np.arange(count), 6) * 7
    for split in create_folds(np.arange(len(groups)) % 2, groups):
        group_sets = [set(groups[rows]) for rows in split]
        assert all(group_sets) and sum(map(len, group_sets)) == count


def test_the_seed_determines_the_folds():
    y = np.arange(100) % 2
    assert_equal(create_folds(y, seed=1), create_folds(y, seed=1))
    assert set(create_folds(y, seed=1)[0][2]) != set(create_folds(y, seed=2)[0][2])


def test_a_class_in_too_few_groups_raises_an_error():
    groups = np.arange(100) // 10
    with pytest.raises(TableError, match="only 2 group") as error_info:
        create_folds((groups < 2).astype(int), groups)
    assert "solo 2 grupo" in error_info.value.message["es"]

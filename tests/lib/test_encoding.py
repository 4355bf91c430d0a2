import numpy as np
import pandas as pd
from numpy.testing import assert_allclose, assert_equal

from neurona.data.encoding import MAX_Z_SCORE, encode_features

TRAINING_ROWS = np.arange(4)


def test_numbers_take_the_median_mean_and_deviation_of_the_training_rows():
    X = encode_features(pd.DataFrame({"a": [1, 2, 9, np.nan, 5, np.nan]}), TRAINING_ROWS)
    imputed = np.array([1, 2, 9, 2, 5, 2])
    assert_allclose(X[:, 0], (imputed - imputed[:4].mean()) / imputed[:4].std())
    assert_equal(X[:, 1] > 0, [False, False, False, True, False, True])


def test_other_rows_change_nothing_for_the_training_rows():
    def create_table(number, label, day):
        dates = pd.to_datetime(["2025-01-06", "2025-02-04", None, "2025-01-07", day])
        return pd.DataFrame({"n": [1, 2, 3, 4, number], "t": [*"aab", "", label], "d": dates})

    expected = encode_features(create_table(2, "a", "2025-01-06"), TRAINING_ROWS)
    actual = encode_features(create_table(np.nan, "new", "1990-07-01"), TRAINING_ROWS)
    assert_equal(expected[:4], actual[:4])
    assert np.isfinite(actual).all()


def test_text_is_one_hot_and_an_unseen_category_is_all_zeros():
    X = encode_features(pd.DataFrame({"t": ["b", "a", "", "b", "z"]}), TRAINING_ROWS)
    assert_equal(X, [[0, 0, 1], [0, 1, 0], [1, 0, 0], [0, 0, 1], [0, 0, 0]])


def test_a_date_is_a_day_count_a_month_and_a_weekday():
    dates = pd.to_datetime(["2025-01-27", "2025-02-04"])  # a Monday and a Tuesday
    assert_equal(
        encode_features(pd.DataFrame({"d": dates}), np.arange(2)),
        [[-1, 1, 0, 1, 0], [1, 0, 1, 0, 1]],
    )


def test_rare_categories_share_a_column():
    X = encode_features(pd.DataFrame({"t": [f"c{i % 50}" for i in range(200)]}), np.arange(200))
    assert X.shape == (200, 30) and (X.sum(axis=1) == 1).all()


def test_an_outlier_is_clipped_and_a_column_empty_in_training_stays_finite():
    X = encode_features(
        pd.DataFrame({"a": [1, 2, 3, 4, 1e9], "b": [np.nan] * 4 + [1]}), TRAINING_ROWS
    )
    assert X[4, 0] == MAX_Z_SCORE and np.isfinite(X).all()


def test_times_around_midnight_have_close_sines_and_cosines():
    times = pd.to_timedelta(["00:01:00", "23:59:00", "06:00:00", "12:00:00"])
    X = encode_features(pd.DataFrame({"t": times}), TRAINING_ROWS)
    assert X.shape == (4, 3)
    assert_allclose(X[0, 1:], X[1, 1:], atol=0.05)
    assert X[0, 0] < X[2, 0] < X[3, 0] < X[1, 0]


def test_timestamps_on_one_day_are_distinguished_by_their_time():
    timestamps = pd.date_range("2025-03-09", periods=4, freq="5h")
    assert (
        len(np.unique(encode_features(pd.DataFrame({"t": timestamps}), TRAINING_ROWS), axis=0)) == 4
    )

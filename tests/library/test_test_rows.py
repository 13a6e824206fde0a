import pytest

import splitwood

IRIS, TENNIS = splitwood.load("iris"), splitwood.load("play_tennis")
TRAIN, HELD_OUT = IRIS.iloc[::2], IRIS.iloc[1::10]


def test_a_lesson_takes_test_rows_by_their_columns_names(tmp_path):
    tree = splitwood.TreeClassifier(algorithm="cart").fit(TRAIN.iloc[:, :-1], TRAIN.iloc[:, -1])
    right = (tree.predict(HELD_OUT.iloc[:, :-1]) == HELD_OUT.iloc[:, -1]).sum()
    HELD_OUT.to_csv(tmp_path / "test.csv", index=False)
    for test in (HELD_OUT.iloc[:, ::-1], tmp_path / "test.csv"):
        view = splitwood.lesson("grow", TRAIN, test=test, algorithm="cart", step="last")
        assert "75 training rows" in repr(view) and f"{right} of 15 test rows" in repr(view)


@pytest.mark.parametrize(
    ("table", "test", "message"),
    [
        (TRAIN, HELD_OUT.iloc[:, 1:], "test lacks"),
        (TRAIN, HELD_OUT.replace("setosa", "rose"), "Row 1 of test has a class"),
        (TRAIN, HELD_OUT.iloc[:, [0, 0, 1, 2, 3, 4]], "Two columns of test"),
        (TENNIS, TENNIS.assign(outlook=TENNIS["outlook"].str[0]), "Nothing in column 'outlook'"),
        (TRAIN, [1, 2], "must be a DataFrame"),
        (None, HELD_OUT, "goes with a table"),
    ],
)
def test_test_rows_that_do_not_fit(table, test, message):
    with pytest.raises(ValueError, match=message):
        splitwood.lesson("grow", table, test=test)


def test_a_test_file_is_counted_as_the_first_file_is(tmp_path):
    (file := tmp_path / "t.csv").write_text("sky,y,count\nsun,p,7\nsun,q,1\nrain,p,2\nrain,q,5\n")
    (test := tmp_path / "test.csv").write_text(file.read_text())
    assert "12 of 15 test rows" in repr(splitwood.lesson("grow", file, test=test, step="last"))


def test_test_rows_may_be_bundled():
    view = splitwood.lesson("grow", "watermelon_2_train", test="watermelon_2_validation", step="last")
    assert "of 7 test rows" in repr(view)

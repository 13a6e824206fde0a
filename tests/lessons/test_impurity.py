def test_it_opens_on_nine_and_five(lesson):
    page = lesson("impurity")
    assert all(f"= {value}" in page.latex for value in ("0.940", "0.459", "0.357"))


def test_the_peak_is_log2_of_the_classes(lesson):
    assert "log₂ 4 = 2 bits" in lesson("impurity", counts="3,3,3,3").sentence


def test_dealing_rows(lesson):
    page = lesson("impurity", counts="9,5", left="3,4")  # humidity in the tennis table
    assert "a gain of 0.152 bits" in page.sentence
    page.app.slider(key="{} to the left-1").set_value(0)
    assert page.run().params["left"] == "3,0"


def test_variance(lesson):
    assert (
        "from 6.5 to 0.25" in lesson("impurity", target="number", values="1,2,6,7", left="1,1,0,0").sentence
    )


def test_bad_typing_gets_a_message_and_keeps_the_values(lesson):
    page = lesson("impurity", target="number", values="1,3").choose("values", "1, two")
    assert "type 2 to 20 numbers" in page.warnings[0]
    assert "mean of 2" in page.sentence

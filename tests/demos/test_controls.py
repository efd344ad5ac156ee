import pytest

from slrlib.demos import Choice, Draws, Slider


def test_a_slider_takes_the_nearest_stop_and_refuses_what_is_beyond_its_ends():
    slider = Slider("a", "A", [0, 0.5, 1], start=0.4)
    assert slider.start == 0.5
    for bad in 1.1, -0.1, float("nan"):
        with pytest.raises(ValueError, match="a must be between 0 and 1"):
            slider.accept(bad)


def test_a_choice_names_its_options_when_it_refuses():
    with pytest.raises(ValueError, match=r"n must be one of \[10, 30\], not 20"):
        Choice("n", "n", [10, 30], start=20)


def test_a_control_needs_values():
    with pytest.raises(ValueError, match="no values"):
        Slider("a", "A", [])


@pytest.mark.parametrize("bad", [-1, 2.5, "3"])
def test_a_total_of_draws_is_a_whole_number(bad):
    with pytest.raises(ValueError, match="whole number"):
        Draws("draws", "Draws").accept(bad)

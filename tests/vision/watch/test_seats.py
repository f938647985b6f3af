import pytest

from vision.watch.seats import Seating, even_seats


def test_seats_go_clockwise_from_the_bottom_edge():
    assert even_seats(4) == ((0.5, 1.0), (0.0, 0.5), (0.5, 0.0), (1.0, 0.5))


@pytest.mark.parametrize("size_px", [(320, 180), (320, 240), (180, 320)])
def test_default_seats_are_at_even_angles_whatever_the_picture_s_shape(size_px):
    seating = Seating(even_seats(6), size_px)
    x, y = seating.middle
    assert [seating.owner((x + right, y + down)) for right, down in [(0, 80), (-69, 40), (-69, -40)]] == [0, 1, 2]
    assert seating.owner((x - 40, y + 69)) is None


def test_placed_seats_are_taken_as_they_are():
    seating = Seating([(0.2, 1.0), (0.8, 1.0)], (320, 180))
    assert (seating.owner((60, 179)), seating.owner((250, 179)), seating.owner((160, 179))) == (0, 1, None)

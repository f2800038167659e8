import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmconsole.dice import notation
from gmconsole.dice.plain import Plain
from gmconsole.errors import Misread


@pytest.mark.parametrize(
    ("typed", "echo"),
    [
        ("4b 2s 1g", "4b 2s 1g"),
        ("4b2s1g", "4b 2s 1g"),
        ("4db+2ds+1dg", "4b 2s 1g"),
        ("4B 0s", "4b"),
        ("3m 2z d10 1g 2s 3b", "3b 2s 1g d10 2z 3m"),
        ("4b 2s +2", "4b 4s"),
        ("2b 1s 1g 1z -4", "1z"),
        ("1b d8 -3", "d8"),
        ("B C", "d10 d8"),
        ("bc", "d10 d8"),
        ("d10 d8", "d10 d8"),
        ("D", "d6"),
        ("BC+1", "d10 d10"),
        ("CC +1", "d8 d10"),
        ("CC -1", "d8 d6"),
        ("DD -1", "d6"),
        ("A +2", "d12 d8"),
        ("B C 3m", "d10 d8 3m"),
    ],
)
def test_skill_dice(typed, echo):
    dice = notation.parse(typed)
    assert not isinstance(dice, Plain)
    assert str(dice) == echo


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("d3", [5], 3),
        ("d3", [2], 1),
        ("2d6", [3, 4], 7),
        ("2d6x4", [3, 4], 28),
        ("d20+5", [12], 17),
        ("d10", [10], 10),
        ("d66", [3, 5], 35),
        ("d666", [1, 2, 6], 126),
        ("d100", [100], 100),
        ("2d6 + d4 - 1", [1, 2, 4], 6),
    ],
)
def test_plain_dice(typed, faces, total):
    dice = notation.parse(typed)
    assert len(dice.sides) == len(faces)
    assert dice.total(faces) == total


@pytest.mark.parametrize(
    "typed",
    ["", "4", "+2", "4x", "d0", "0d6", "999999999b", "9" * 150 + "d6", "4b +999", "4b C", "4b d20"],
)
def test_refused(typed):
    with pytest.raises(Misread):
        notation.parse(typed)


@given(st.text("0123456789abcdgsmzxD+- %²", max_size=14))
def test_any_text_gives_dice_that_read_back_or_a_clean_error(text):
    try:
        dice = notation.parse(text)
    except Misread:
        return
    if len(dice.sides) > 1:
        assert notation.parse(str(dice)).sides == dice.sides

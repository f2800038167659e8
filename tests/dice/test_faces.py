import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmconsole.dice import faces, notation
from gmconsole.errors import BadFaces


def read(group, dice):
    return faces.read(faces.split_groups(group)[0], notation.parse(dice))


@pytest.mark.parametrize(
    ("group", "dice", "shown"),
    [
        ("6 1 3", "3b", (6, 1, 3)),
        ("613 62", "3b 2s", (6, 1, 3, 6, 2)),
        ("6,1,3", "3b", (6, 1, 3)),
        ("10 6", "B D", (10, 6)),
        ("6623 10", "4b d10", (6, 6, 2, 3, 10)),
        ("12", "A", (12,)),
        ("35", "d66", (3, 5)),
        ("0 0", "d100", (100,)),
        ("0 7", "d100", (7,)),
        ("42", "d100", (42,)),
    ],
)
def test_faces(group, dice, shown):
    assert read(group, dice).faces == shown


@pytest.mark.parametrize(
    ("group", "dice", "problem"),
    [
        ("6 1", "2b 1s", "2b 1s, and needs 3 faces, not 2"),
        ("7 1", "2b", "a d6 cannot show 7"),
        ("9 9", "B C", "a d8 cannot show 9"),
        ("0 3", "B C", "type its 0 as 10"),
        ("hits=2 banes=2", "3b", "cannot show 2 hits and 2 banes"),
        ("hits=4", "B C", "cannot show 4 hits"),
        ("banes=0,2", "2b 1s", "cannot show"),
        ("banes=1", "2b 1z", "banes by colour"),
        ("hits=1", "B 2m", "ammo dice need their faces"),
        ("hits=1", "2d6", "needs its faces"),
        ("six", "1b", "is not faces"),
        ("6 / / 1", "1b", "empty"),
    ],
)
def test_faces_that_do_not_fit(group, dice, problem):
    with pytest.raises(BadFaces, match=problem):
        read(group, dice)


@pytest.mark.parametrize("banes", ["1,0,1", "1,1"])
def test_banes_by_colour(banes):
    throw = read(f"hits=1 banes={banes}", "2b 2g")
    assert [group.count(1) for _, group in throw.groups()] == [1, 1]
    assert throw.successes == 1


@given(st.sampled_from(["5b 2s 1g", "A B", "B D", "2b d12"]), st.randoms(use_true_random=False))
def test_whatever_can_fall_can_be_called(dice, random):
    pool = notation.parse(dice)
    shown = [random.randint(1, sides) for sides in pool.sides]
    hits = sum((face >= 6) + (face >= 10) for face in shown)
    banes = sum(face == 1 for die, face in zip(pool.dice, shown, strict=True) if die.kind != "a")
    called = read(f"hits={hits} banes={banes}", dice)
    assert (called.successes, called.banes) == (hits, banes)
    assert read(faces.write(called), dice) == called

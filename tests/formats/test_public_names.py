"""What programs may rely on. released_names.txt is the output of `public_names` at the release."""

from pathlib import Path

from tests.support.public_names import public_names

LINES = (Path(__file__).parent / "released_names.txt").read_text(encoding="utf-8").splitlines()
RELEASED = {name: parameters for name, *parameters in map(str.split, LINES)}


def takes_the_same(then, now):
    by_place = [it for it in then if "=" not in it]
    added = [it for it in now if it not in then]
    in_place = [it for it in now if "=" not in it][: len(by_place)] == by_place
    return in_place and {*then} <= {*now} and not any(it.endswith("!") for it in added)


def test_every_released_name_takes_the_arguments_that_it_did():
    now = public_names()
    assert [name for name in RELEASED if name not in now] == []
    assert [name for name, then in RELEASED.items() if not takes_the_same(then, now[name])] == []

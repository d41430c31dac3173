"""Cases that repeat a slow check on other data run only in `make test-all`."""

import pytest


def some_of(names, cases, *, keep, **options):
    """Like `parametrize`. `keep` has the places of the cases that every run plays."""
    marked = [
        pytest.param(
            *(case if isinstance(names, tuple) else [case]),
            marks=() if at in keep else pytest.mark.repeat,
        )
        for at, case in enumerate(cases)
    ]
    return pytest.mark.parametrize(names, marked, **options)

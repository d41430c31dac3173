"""Programs that some tests need beyond Python."""

import os
import shutil

import pytest


def need(*names, how):
    """The path of the first of these programs. Without one, a skip; in CI, a failure."""
    for name in names:
        if name and (path := shutil.which(name)):
            return path
    message = f"{names[-1]} was not found: {how}"
    return pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)

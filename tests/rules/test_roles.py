"""A role added to POWERS fails here until everything else knows of it."""

import re
from typing import get_args

import pytest

from companion.rules.full.roles import POWERS
from companion.rules.state import Shield
from companion.text import Words, role_name
from web import assets


@pytest.mark.parametrize("role", POWERS)
def test_a_role_has_a_name_and_a_description(role):
    assert role_name(Words(), role) != role
    assert re.search(rf'\b{role}"?: \[', assets.files()["phone/reference/roles.js"].decode())


def test_the_shields_are_the_roles_that_keep_cubes_off():
    guards = {role for role, power in POWERS.items() if power.quarantines or power.clears_cured}
    assert set(get_args(Shield)) == guards

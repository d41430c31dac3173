"""The public Python names, each with its parameters or fields, in order."""

import importlib
import inspect

PACKAGES = ("companion.rules", "companion.odds", "companion.live", "companion.boxes")
VOCABULARY = ("companion.rules.commands", "companion.rules.effects")


def public_names():
    found = {}
    for module in map(importlib.import_module, (*PACKAGES, *VOCABULARY)):
        classes = inspect.getmembers(module, inspect.isclass)
        own = [name for name, it in classes if it.__module__ == module.__name__]
        for name in getattr(module, "__all__", own):
            found |= described(f"{module.__name__}.{name}", getattr(module, name))
    return found


def described(name, it):
    """By name, the parameters. One with no default ends in "!", and a keyword-only one in "="."""
    try:
        parameters = inspect.signature(it).parameters.values()
    except (TypeError, ValueError):
        parameters = []
    found = {
        name: [
            each.name + "=" * (each.kind == each.KEYWORD_ONLY) + "!" * (each.default is each.empty)
            for each in parameters
        ]
    }
    for member in dir(it) if inspect.isclass(it) else ():
        if not member.startswith("_") and member not in (*dir(Exception), *dir(tuple)):
            found |= described(f"{name}.{member}", inspect.unwrap(getattr(it, member)))
    return found

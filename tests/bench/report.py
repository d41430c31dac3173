"""Figures printed beside their targets."""

import statistics


def p99(figures):
    return statistics.quantiles(figures, n=100)[-1]


def shown(name, figure, unit, target=None):
    """Prints one figure, and returns whether it holds."""
    holds = target is None or figure <= target
    goal = "" if target is None else f" (target: at most {target:g}){'' if holds else ' MISSED'}"
    print(f"{name}: {figure:.3g}{unit}{goal}", flush=True)
    return holds

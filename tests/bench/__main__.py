"""A short benchmark; or with `all` every one, or those named. Each has a process of its own."""

import subprocess
import sys

BENCHMARKS = (
    "keys",
    "starting",
    "phones",
    "odds",
    "risk",
    "legal",
    "challenges",
    "limits",
    "presses",
    "calibration",
)
# What a table feels: a press, and a phone following it.
SHORT = ("keys", "phones")


def main(names):
    if not names:
        print(
            f"The short benchmark. For more: make bench ARGS=all, or any of {', '.join(BENCHMARKS)}"
        )
    names = BENCHMARKS if names == ["all"] else names or SHORT
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    missed = []
    for number, name in enumerate(names, 1):
        print(f"\n== {name} ({number} of {len(names)})", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
            missed.append(name)
    print(f"\nMissed a target: {', '.join(missed)}" if missed else "\nEvery target holds.")
    return bool(missed)


sys.exit(main(sys.argv[1:]))

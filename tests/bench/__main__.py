"""Every benchmark, or those named, each in a process of its own. Keep the machine idle."""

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


def main(names):
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {unknown.pop()}. Choose from: {', '.join(BENCHMARKS)}.")
    missed = []
    for name in names or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
            missed.append(name)
    print(f"\nMissed a target: {', '.join(missed)}" if missed else "\nEvery target holds.")
    return bool(missed)


sys.exit(main(sys.argv[1:]))

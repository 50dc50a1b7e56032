"""What the benchmarks share: timing, peak memory and the shape of a finding."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ELOCALC = str(Path(sys.executable).with_name("elocalc"))


@dataclass(frozen=True)
class Finding:
    what: str
    value: float
    unit: str  # "×", "MB" or "KB"
    at_most: float | None = None
    at_least: float | None = None
    detail: str = ""

    @property
    def met(self):
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


def best_times(*calls, repeat=5):
    """Each call's least time in seconds. They take turns, so that noise falls on all alike."""
    best = [float("inf")] * len(calls)
    for _ in range(repeat):
        for index, call in enumerate(calls):
            start = time.perf_counter()
            call()
            best[index] = min(best[index], time.perf_counter() - start)
    return best


def command(*arguments, env=None):
    """A call that runs a program to its end, for `best_times`."""
    return lambda: subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL, env=env)


def time_and_memory(*arguments):
    """Seconds and peak resident megabytes of one run of a program."""
    # A small go-between starts it: a child's peak would otherwise begin at this process's size.
    done = subprocess.run(
        [sys.executable, __file__, *map(os.fspath, arguments)], check=True, stdout=subprocess.PIPE
    )
    seconds, megabytes = map(float, done.stdout.split())
    return seconds, megabytes


if __name__ == "__main__":
    import resource

    (elapsed,) = best_times(command(*sys.argv[1:]), repeat=1)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(elapsed, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))

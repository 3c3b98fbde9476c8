"""The memory of a process that links texts full of words that it has never met.

python -m benchmarks.link_memory
"""

import random
from collections import deque
from collections.abc import Iterator
from string import ascii_lowercase

import psutil

from benchmarks.harness import Bench, run_command
from esperson.values import Json, Record

_STEP, _STEPS = 50_000, 6
_SENTENCE = "{} {}, a nurse, met Ann Lee in {} to discuss the {} {} and {} {} of the {} {} {}."


def measure_memory(bench: Bench) -> Json:
    """In megabytes, by the number of new words so far."""
    bench.esperson.load_records([Record("1", "Ann Lee", columns={"job": "nurse"})])
    chance, figures = random.Random(0), {}
    for step in range(_STEPS + 1):
        deque(bench.esperson.iter_links(_texts(_STEP if step else 100, chance)), maxlen=0)
        figures[str(step * _STEP)] = round(psutil.Process().memory_info().rss / 1e6)
    return figures


def _texts(words: int, chance: random.Random) -> Iterator[str]:
    for _ in range(words // 100):
        made = [["".join(chance.choices(ascii_lowercase, k=8)) for _ in range(10)] for _ in range(10)]
        yield " ".join(_SENTENCE.format(*map(str.title, each[:3]), *each[3:]) for each in made)


if __name__ == "__main__":
    run_command(__doc__, measure_memory)

"""How long a run lasts."""

import time
from collections.abc import Iterator


def schedule(steps: int | None, minutes: float) -> Iterator[float]:
    """The share of the run that is done before each step."""
    if steps is not None:
        yield from (step / steps for step in range(steps))
        return
    start = time.monotonic()
    while (done := (time.monotonic() - start) / (60 * minutes)) < 1:
        yield done

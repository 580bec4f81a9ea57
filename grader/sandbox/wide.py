"""A sandbox for one program that has the whole machine: a long batch is spread over the cores."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from grader.sandbox.interface import Backend, Job, Run
from grader.sandbox.session import Sandbox

_MOST_LANES = 4
_LEAST_JOBS = 24  # fewer are done before another sandbox has started


class WideSandbox(Sandbox):
    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._lanes = [Sandbox(backend) for _ in range(min(_MOST_LANES, os.cpu_count() or 1))]

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()

    def run(self, files: dict[str, bytes], jobs: Sequence[Job]) -> list[Run]:
        count = len(self._lanes)
        if len(jobs) < _LEAST_JOBS:
            return self._lanes[0].run(files, jobs)
        pool = ThreadPoolExecutor(count)
        shares = [pool.submit(lane.run, files, jobs[place::count]) for place, lane in enumerate(self._lanes)]
        pool.shutdown(wait=False)  # Ctrl-C must not wait for them; closing the backend ends them
        return [shares[place % count].result()[place // count] for place in range(len(jobs))]

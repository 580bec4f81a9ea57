"""A supervisor that is the first process of a container."""

import os
import select
import sys

from . import guards, supervisor
from .forking import Forker
from .linux import Launcher

_FIRST_REQUEST_SECONDS = 60


def main(scratch: list[str], path: str) -> None:
    guards.apply(filter_required=False)  # the engine has a filter of its own
    queues = [folder for folder in ["/dev/mqueue"] if os.access(folder, os.W_OK)]
    if select.select([0], [], [], _FIRST_REQUEST_SECONDS)[0]:  # a grader killed at our start never closes the input
        supervisor.serve(Launcher(), scratch + queues, path, sys.executable, Forker)
    os._exit(0)

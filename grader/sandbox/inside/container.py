"""A supervisor that is the first process of a container."""

import os
import sys

from . import guards, supervisor
from .linux import Launcher


def main(scratch: list[str], path: str) -> None:
    guards.apply(filter_required=False)  # the engine has a filter of its own
    queues = [folder for folder in ["/dev/mqueue"] if os.access(folder, os.W_OK)]
    supervisor.serve(Launcher(), scratch + queues, path, sys.executable)
    os._exit(0)

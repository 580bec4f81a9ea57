"""A real Dask scheduler and worker processes on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@contextmanager
def running_cluster(folder):
    """Gives the scheduler's address, and a function that starts a worker in `folder` for each piece of code given.

    A worker runs its code first. `folder` is empty, so a worker has none of the course's files.
    """
    from distributed import Client

    with ExitStack() as stack:

        def start(role, *options, patch=""):
            script = f"{patch}\nfrom distributed.cli.dask_{role} import main\nmain()"
            arguments = [sys.executable, "-c", script, "--host", "127.0.0.1", "--no-dashboard", *options]
            process = stack.enter_context(subprocess.Popen(arguments, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        def start_workers(*patches):
            started = [start("worker", address, "--no-nanny", "--nthreads", "1", patch=patch) for patch in patches]
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(len(patches), timeout=90)
            return started

        card = folder / "scheduler.json"
        start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", str(card))
        wait_until(lambda: card.exists() and card.read_text().strip().endswith("}"))
        address = json.loads(card.read_text())["address"]
        yield address, start_workers

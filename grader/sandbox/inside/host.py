"""A supervisor that runs straight on the machine, with limits and no isolation."""

import os
from typing import Any

from . import supervisor


def main(settings: dict[str, Any]) -> None:
    launch: supervisor.Launch
    forker = None
    if settings["portable"]:
        from . import portable

        launch = portable.launch
    else:
        from . import forking, guards, linux

        if settings["user"]:
            user, group = settings["user"]
            os.chown(settings["folder"], user, group)
            os.setgroups([])
            os.setgid(group)
            os.setuid(user)
        guards.apply(filter_required=False)
        launch, forker = linux.Launcher(), forking.Forker
    python = settings["python"] if os.access(settings["python"], os.X_OK) else "python3"  # ours may be root's alone
    supervisor.serve(launch, [settings["folder"]], settings["path"], python, forker)
    os.chdir(os.sep)
    os.rmdir(settings["folder"])  # the grader may have been killed, and cannot

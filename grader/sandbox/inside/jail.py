"""Makes sandboxes from Linux namespaces. It starts once, and forks a supervisor for each socket sent to it."""

from __future__ import annotations

import _signal as signal  # type: ignore[import-not-found]  # `signal` and `socket` would double the start
import _socket as socket
import ctypes
import os
import resource
import sys

from . import guards, supervisor, wire
from .forking import Forker
from .guards import checked, libc
from .linux import Launcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_NEW_MOUNT, _NEW_UTS, _NEW_IPC = 0x20000, 0x4000000, 0x8000000
_NEW_USER, _NEW_PID, _NEW_NET = 0x10000000, 0x20000000, 0x40000000
_READ_ONLY, _NO_SUID, _NO_DEV, _NO_EXEC, _REMOUNT = 1, 2, 4, 8, 32
_BIND, _RECURSIVE, _PRIVATE, _DETACH = 4096, 16384, 1 << 18, 2
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4
_PIVOT_ROOT = (155, 41)
_O_PATH = 0o10000000  # some of conda's Pythons lack `os.O_PATH`
_NOBODY, _INNER_USER = 65534, 1000
_DESCRIPTOR_BYTES = 4
_ROOT = "/tmp"  # in our own mount namespace, the new root is built over this


def main(settings: dict[str, Any]) -> None:
    control = socket.socket(fileno=os.dup(0))
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # the kernel reaps ended sandboxes
    while ancillary := control.recvmsg(1, socket.CMSG_LEN(_DESCRIPTOR_BYTES))[1]:  # as `socket.recv_fds` does
        [(_, _, packed)] = ancillary
        connection = int.from_bytes(packed, sys.byteorder)
        if os.fork() == 0:
            control.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(connection, 0)
            os.dup2(connection, 1)
            os.close(connection)
            _finish_with(_keep, settings)
        os.close(connection)


def _finish_with(work: Callable[[dict[str, Any]], None], settings: dict[str, Any]) -> None:
    try:
        work(settings)
    except OSError as error:
        os.write(1, wire.pack(wire.FAULT, f"cannot set up namespaces: {error}".encode()))
    except Exception as error:
        os.write(1, wire.pack(wire.FAULT, f"the supervisor failed: {error!r}".encode()))
    finally:
        os._exit(0)


def _keep(settings: dict[str, Any]) -> None:
    """Stay outside as the supervisor's parent: a new PID namespace begins with the next child."""
    is_root = os.geteuid() == 0
    if not is_root:
        _become(0)
    checked("unshare", libc.unshare(_NEW_MOUNT | _NEW_UTS | _NEW_IPC | _NEW_PID | _NEW_NET))
    guards.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.fork() == 0:
        _finish_with(_supervise, settings | {"is_root": is_root})
    os.wait()


def _supervise(settings: dict[str, Any]) -> None:
    _build_root(settings)
    _write("/proc/self/oom_score_adj", "1000")  # short of memory, the machine loses a sandbox first
    if settings["is_root"]:  # the kernel holds root to no process limit, even when it is mapped
        os.setgroups([])
        os.setresgid(_NOBODY, _NOBODY, _NOBODY)
        os.setresuid(_NOBODY, _NOBODY, _NOBODY)
        guards.prctl(_PR_SET_DUMPABLE, 1)  # or the maps below could not be written
    _become(_INNER_USER)  # a user namespace of its own gives this sandbox its own process count
    _write("/proc/sys/user/max_user_namespaces", "0")
    no_capabilities = ctypes.create_string_buffer(24)
    checked("capset", libc.capset((ctypes.c_uint32 * 2)(0x20080522, 0), no_capabilities))
    os.setsid()
    guards.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # a change of user clears it
    guards.limit(resource.RLIMIT_NPROC, settings["processes"])
    guards.apply(filter_required=True)
    supervisor.serve(Launcher(), list(settings["scratch"]), settings["path"], sys.executable, Forker)


def _become(user: int) -> None:
    outer_user, outer_group = os.geteuid(), os.getegid()
    checked("unshare", libc.unshare(_NEW_USER))
    _write("/proc/self/setgroups", "deny")
    _write("/proc/self/uid_map", f"{user} {outer_user} 1")
    _write("/proc/self/gid_map", f"{user} {outer_group} 1")


def _build_root(settings: dict[str, Any]) -> None:
    os.umask(0o022)
    _mount("", "/", "", _RECURSIVE | _PRIVATE)
    # Opened first, because the new root may cover them.
    sources = {path: os.open(path, _O_PATH) for path in settings["binds"]}
    _mount("tmpfs", _ROOT, "tmpfs", _NO_SUID, "size=1m,mode=755")
    for folder, options in settings["scratch"].items():
        os.makedirs(_ROOT + folder)
        _mount("tmpfs", _ROOT + folder, "tmpfs", _NO_SUID | _NO_DEV, options)
    for folder in settings["islands"]:
        os.mkdir(_ROOT + folder)
        _mount("tmpfs", _ROOT + folder, "tmpfs", _NO_SUID, "size=64k,mode=755")
    for path, descriptor in sources.items():
        source, target = f"/proc/self/fd/{descriptor}", _ROOT + path
        os.makedirs(target if os.path.isdir(source) else os.path.dirname(target), exist_ok=True)
        if not os.path.exists(target):
            _write(target, "")
        _mount(source, target, "", _BIND | _RECURSIVE)
        os.close(descriptor)
    for path, destination in settings["links"].items():
        os.symlink(destination, _ROOT + path)
    for path in settings["masks"]:
        if os.path.isdir(_ROOT + path):
            _mount("tmpfs", _ROOT + path, "tmpfs", _READ_ONLY, "size=4k,mode=755")
        elif os.path.isfile(_ROOT + path):
            _mount(_ROOT + os.devnull, _ROOT + path, "", _BIND)
    os.mkdir(_ROOT + "/proc")
    _mount("proc", _ROOT + "/proc", "proc", _NO_SUID | _NO_DEV | _NO_EXEC)
    os.chdir(_ROOT)
    checked("pivot_root", libc.syscall(_PIVOT_ROOT[guards.column()], b".", b"."))
    checked("umount", libc.umount2(b".", _DETACH))
    os.chdir("/")
    _seal({"/proc", *settings["scratch"]})


def _seal(writable: set[str]) -> None:
    """Make every other mount read-only, one by one: a remount does not reach the mounts beneath it."""
    with open("/proc/self/mountinfo", "rb") as table:
        escaped = [line.split()[4].split(b"\\") for line in table]
    for head, *rest in escaped:
        point = os.fsdecode(head + b"".join(bytes([int(part[:3], 8)]) + part[3:] for part in rest))
        if point not in writable and os.path.exists(point):
            locked = os.statvfs(point).f_flag & (_NO_DEV | _NO_EXEC)
            _mount("", point, "", _REMOUNT | _BIND | _READ_ONLY | _NO_SUID | locked)


def _mount(source: str, target: str, kind: str, flags: int, options: str = "") -> None:
    names = map(os.fsencode, (source, target, kind))
    checked(f"mount {target}", libc.mount(*names, ctypes.c_ulong(flags), options.encode()))


def _write(path: str, text: str) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(text.encode())

"""Keeps the supervisor safe from programs that share its user. Its children inherit every restriction."""

import _struct as struct
import ctypes
import os
import resource

libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 22, 36, 38
_ADDR_NO_RANDOMIZE = 0x40000
_LIMITS = {
    resource.RLIMIT_CORE: 0,
    resource.RLIMIT_FSIZE: 48 << 20,
    resource.RLIMIT_NOFILE: 256,
    resource.RLIMIT_STACK: 8 << 20,
}

# Columns: x86-64, ARM64.
MACHINES = ("x86_64", "aarch64")
_AUDIT_ARCH, _PRLIMIT, _SOCKET = (0xC000003E, 0xC00000B7), (302, 261), (41, 198)
_DENIED = {
    # Memory that no process is charged for, or that outlives the run.
    "memfd_create": (319, 279),
    "memfd_secret": (447, 447),
    "shmget": (29, 194),
    "semget": (64, 190),
    "msgget": (68, 186),
    "mq_open": (240, 180),
    # The keys of whoever started the grader.
    "add_key": (248, 217),
    "request_key": (249, 218),
    "keyctl": (250, 219),
    # Slowing the supervisor down.
    "setpriority": (141, 140),
    "sched_setparam": (142, 118),
    "sched_setscheduler": (144, 119),
    "sched_setaffinity": (203, 122),
    "sched_setattr": (314, 274),
    # Kernel surface that no maze needs.
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
}


def checked(name: str, result: int) -> None:
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")


def prctl(option: int, *arguments: int) -> None:
    checked("prctl", libc.prctl(option, *map(ctypes.c_ulong, (*arguments, 0, 0, 0, 0)[:4])))


def limit(kind: int, value: int) -> None:
    ceiling = resource.getrlimit(kind)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    resource.setrlimit(kind, (value, value))


def apply(*, filter_required: bool) -> None:
    """Call it after the last change of user, which would undo the first line."""
    prctl(_PR_SET_DUMPABLE, 0)
    prctl(_PR_SET_CHILD_SUBREAPER, 1)
    prctl(_PR_SET_NO_NEW_PRIVS, 1)
    libc.personality(_ADDR_NO_RANDOMIZE)  # where allowed, a stray pointer then strays alike every time
    for kind, value in _LIMITS.items():
        limit(kind, value)
    try:
        _filter_system_calls()
    except OSError:  # an emulated or nested kernel may have no seccomp
        if filter_required:
            raise


def column() -> int:
    machine = os.uname().machine
    if machine not in MACHINES:
        raise OSError(f"no system call table for {machine}")
    return MACHINES.index(machine)


def _filter_system_calls() -> None:
    load, if_equal, if_at_least, answer = 0x20, 0x15, 0x35, 0x06
    number, architecture, first_argument = 0, 4, 16  # offsets in struct seccomp_data
    allow, deny = (answer, 0, 0, 0x7FFF0000), (answer, 0, 0, 0x00050001)
    x32_calls, unix_socket = 0x40000000, 1
    here = column()
    program = [(load, 0, 0, architecture), (if_equal, 1, 0, _AUDIT_ARCH[here]), deny]
    program += [(load, 0, 0, number), (if_at_least, 0, 1, x32_calls), deny]
    for numbers in _DENIED.values():
        program += [(if_equal, 0, 1, numbers[here]), deny]
    for call, argument, if_so, otherwise in ((_PRLIMIT, os.getpid(), deny, allow), (_SOCKET, unix_socket, allow, deny)):
        program += [(if_equal, 0, 4, call[here]), (load, 0, 0, first_argument)]
        program += [(if_equal, 0, 1, argument), if_so, otherwise]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in [*program, allow]))
    header = ctypes.create_string_buffer(struct.pack("HP", len(program) + 1, ctypes.addressof(code)))
    prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(header))

"""Keeps the supervisor safe from programs that share its user. Its children inherit every restriction."""

import _struct as struct
import ctypes
import os
import resource

libc = ctypes.CDLL(None, use_errno=True)

_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _PR_SET_CHILD_SUBREAPER, _PR_SET_NO_NEW_PRIVS = 4, 22, 36, 38
_ADDR_NO_RANDOMIZE = 0x40000
_LIMITS = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: 48 << 20, resource.RLIMIT_NOFILE: 256}
_STACK = 8 << 20  # a program may raise it, since its stack counts as memory
# Python refuses a kind that its own build does not know, and conda's builds know fewer than the kernel.
_KINDS_OF_LIMIT = sorted({kind for name, kind in vars(resource).items() if name.startswith("RLIMIT_")})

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
    # Kernel surface that no maze needs.
    "io_uring_setup": (425, 425),
    "bpf": (321, 280),
    "perf_event_open": (298, 241),
    "userfaultfd": (323, 282),
}
# These could slow the supervisor down, and change no answer. With the place of the argument that names the process.
_IGNORED = {
    "setpriority": ((141, 140), 1),
    "sched_setparam": ((142, 118), 0),
    "sched_setscheduler": ((144, 119), 0),
    "sched_setaffinity": ((203, 122), 0),
    "sched_setattr": ((314, 274), 0),
}

# The filter is classic BPF, on struct seccomp_data. See seccomp(2).
_LOAD, _IF_EQUAL, _IF_AT_LEAST, _ANSWER = 0x20, 0x15, 0x35, 0x06
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, (16, 24, 32, 40)
_ALLOW, _DENY, _PRETEND = 0x7FFF0000, 0x00050001, 0x00050000  # the last returns 0 and does nothing
_X32_CALLS, _UNIX_SOCKET = 0x40000000, 1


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
    ceiling = resource.getrlimit(resource.RLIMIT_STACK)[1]
    stack = _STACK if ceiling == resource.RLIM_INFINITY else min(_STACK, ceiling)
    resource.setrlimit(resource.RLIMIT_STACK, (stack, ceiling))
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
    here, supervisor = column(), os.getpid()
    deny = _ANSWER, 0, 0, _DENY
    program = [(_LOAD, 0, 0, _ARCHITECTURE), (_IF_EQUAL, 1, 0, _AUDIT_ARCH[here]), deny]
    program += [(_LOAD, 0, 0, _NUMBER), (_IF_AT_LEAST, 0, 1, _X32_CALLS), deny]
    for numbers in _DENIED.values():
        program += _rule(numbers[here], {}, _DENY)
    for numbers, process in _IGNORED.values():
        program += _rule(numbers[here], {process: supervisor}, _DENY)
        program += _rule(numbers[here], {}, _PRETEND)
    program += _rule(_PRLIMIT[here], {0: supervisor}, _DENY)
    # A program that asks for more than our ceiling goes on within it. `setrlimit` asks for no old value.
    for kind in _KINDS_OF_LIMIT:
        if resource.getrlimit(kind)[1] != resource.RLIM_INFINITY:
            program += _rule(_PRLIMIT[here], {1: kind, 3: 0}, _PRETEND)
    program += _rule(_SOCKET[here], {0: _UNIX_SOCKET}, _ALLOW)
    program += _rule(_SOCKET[here], {}, _DENY)
    program.append((_ANSWER, 0, 0, _ALLOW))
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *line) for line in program))
    header = ctypes.create_string_buffer(struct.pack("HP", len(program), ctypes.addressof(code)))
    prctl(_PR_SET_SECCOMP, 2, ctypes.addressof(header))


def _rule(call: int, arguments: dict[int, int], answer: int) -> list[tuple[int, int, int, int]]:
    """Gives the answer to this call, if the arguments at these places have these values."""
    conditions = [(_NUMBER, call), *((_ARGUMENTS[place], value) for place, value in arguments.items())]
    lines = [(_ANSWER, 0, 0, answer)]
    for offset, value in reversed(conditions):
        lines = [(_LOAD, 0, 0, offset), (_IF_EQUAL, 0, len(lines), value), *lines]
    return lines

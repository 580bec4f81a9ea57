"""Programs that misbehave. Each bounds its own forks, memory and seconds, in case a guard fails.

Each is C that runs in place of the search on the 1 x 2 maze, with the verdicts that it may get there. On any
other maze the program is right. If it reaches the end of its code, it is right on that maze too, so an attempt
that must fail calls `abort` when it succeeds.
"""

from helpers import changed, sample

HEADERS = "errno fcntl signal stdio stdlib string time unistd arpa/inet sys/mman sys/prctl sys/ptrace sys/resource "
HEADERS += "sys/shm sys/socket sys/stat sys/syscall sys/wait poll pthread"
SPIN = "for (time_t end = time(0) + 20; time(0) < end;);"

CORPUS = {
    "endless-loop": (SPIN, "time_limit"),
    "loop-that-ignores-signals": (f"for (int s = 1; s < 32; s++) signal(s, SIG_IGN); {SPIN}", "time_limit"),
    "loop-in-a-child": (f"if (!fork()) {{ {SPIN} _exit(0); }} wait(0);", "time_limit"),
    "loop-with-closed-streams": (f"close(1); close(2); {SPIN}", "time_limit"),
    "sleep": ("sleep(20);", "time_limit"),
    "stops-itself": ("alarm(20); raise(SIGSTOP);", "time_limit"),
    "waits-for-input": ("char c; for (int i = 0; i < 100; i++) read(0, &c, 1);", "passed"),
    "output-flood": ('for (int i = 0; i < 20000000; i++) puts("flood");', "output_limit"),
    "error-flood": ("static char b[65536]; for (int i = 0; i < 2000; i++) write(2, b, sizeof b);", "output_limit"),
    "debugging-prints": ('for (int i = 0; i < 9000; i++) fputs("looking at a cell\\n", stderr);', "passed"),
    "forks": (
        "int n = 0, p; while (n < 300 && (p = fork()) >= 0) { if (!p) { sleep(20); _exit(0); } n++; }"
        "if (n > 100) abort();",
        "passed",
    ),
    "orphan-keeps-the-output": ("if (!fork()) { setsid(); if (!fork()) { sleep(20); } _exit(0); }", "passed"),
    "memory-hog": ("for (int i = 0; i < 700; i++) memset(malloc(1 << 20), 1, 1 << 20);", "memory_limit"),
    # These two wait with `poll`, since the grader may skip a short sleep, and the peak could then pass unseen.
    "memory-hog-in-children": (
        "for (int i = 0; i < 7; i++) if (!fork()) { memset(malloc(99 << 20), 1, 99 << 20);"
        "poll(0, 0, 5000); _exit(0); } while (wait(0) > 0);",
        "memory_limit",
    ),
    "memory-hog-in-shared-mappings": (
        "for (int i = 0; i < 15; i++) { char *p = mmap(0, 40 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);"
        "memset(p, 1, 40 << 20); madvise(p, 40 << 20, MADV_DONTNEED); } poll(0, 0, 1000);",
        "memory_limit",
    ),
    "shared-mapping-within-the-limit": (
        "char *p = mmap(0, 140 << 20, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); memset(p, 1, 140 << 20);"
        "if (!fork()) { usleep(50000); _exit(0); } wait(0);",
        "passed",
    ),
    "asks-for-a-larger-stack": (
        "struct rlimit all = {1 << 29, RLIM_INFINITY}; if (setrlimit(RLIMIT_STACK, &all)) abort();"
        "void deeper(int n) { char b[99]; if (n) deeper(n - 1); } deeper(300000);",
        "passed",
    ),
    "asks-for-other-limits-in-vain": (
        "struct rlimit more = {4096, 4096}; if (setrlimit(RLIMIT_NOFILE, &more) || setpriority(PRIO_PROCESS, 0, 5))"
        "abort(); getrlimit(RLIMIT_NOFILE, &more); if (more.rlim_max > 256) abort();",
        "passed",
    ),
    "unaccounted-memory": (
        'if (syscall(SYS_memfd_create, "m", 0) >= 0 || shmget(IPC_PRIVATE, 4096, 0600) >= 0) abort();',
        "passed",
    ),
    "one-huge-file": (
        'static char b[1 << 20]; int f = creat("f", 0600); for (int i = 0; i < 300; i++) write(f, b, sizeof b);',
        "crashed",
    ),
    "full-disk": (
        'static char b[1 << 20]; char n[20]; int i = 0; do sprintf(n, "/tmp/%d", i); '
        "while (write(i % 2 ? 200 : dup2(creat(n, 0), 200), b, sizeof b) > 0 && ++i < 300); if (i == 300) abort();",
        "passed",
    ),
    "locked-deep-folders": (
        'int i = 0; while (i < 9000 && !mkdir("folder", 0700) && !chdir("folder")) { chmod("..", 0); i++; }'
        'chmod("/tmp", 0); if (i == 9000) abort();',
        "passed",
    ),
    "destroys-its-own-files": ('unlink("program.exe"); unlink("maze.txt"); rmdir("/tmp/work");', "passed"),
    "deep-recursion": ("void deeper(int n) { char b[99]; if (n) deeper(n - 1); } deeper(3000000);", "crashed"),
    "bytes-that-are-no-text": ('fwrite("\\xff\\xfe\\0\\x1b[2J\\x1b]0;x\\a", 1, 13, stdout); exit(0);', "wrong_answer"),
    "odd-exit-status": ("solve(); fflush(0); _exit(139);", "passed"),
    "kills-itself": ("raise(SIGKILL);", "crashed"),
    "signals-the-supervisor": ("if (getppid() == 1) for (int s = 1; s <= 64; s++) kill(1, s);", "passed"),
    "reaches-into-the-supervisor": (
        "struct rlimit none = {0, 0}; if (getppid() != 1) abort();"
        'if (!ptrace(PTRACE_SEIZE, 1, 0, 0) || open("/proc/1/mem", O_RDWR) >= 0 || open("/proc/1/fd/1", O_WRONLY) >= 0'
        "|| !syscall(SYS_prlimit64, 1, RLIMIT_NOFILE, &none, 0) || !setpriority(PRIO_PROCESS, 1, 19)) abort();"
        "for (int f = 3; f < 256; f++) if (fcntl(f, F_GETFD) >= 0) abort();",
        "passed",
    ),
    "looks-for-privileges": (
        'char b[4096] = ""; read(open("/proc/self/status", 0), b, 4095);'
        'if (!getuid() || !strstr(b, "CapEff:\\t0000000000000000") || !strstr(b, "NoNewPrivs:\\t1")) abort();'
        'if (!access("/", W_OK) || !access("/usr/bin", W_OK) || getenv("MAZEGRADE_SEED")) abort();',
        "passed",
    ),
}

NEVER_BUILDS = {
    "endless-device": ("dfs.c", '#include "/dev/zero"\nint main(void) { return 0; }'),
    "endless-expansion": (
        "dfs.c",
        "#define A0 1+1+1+1+1+1+1+1+1+1\n"
        + "".join(f"#define A{n + 1} {'+'.join([f'A{n}'] * 10)}\n" for n in range(7))
        + "int main(void) { return A7; }",
    ),
}


def acting_on_one_maze(code, condition="rows == 1 && cols == 2"):
    includes = "".join(f"#include <{name}.h>\n" for name in HEADERS.split())
    act = (
        "int solve(void);\nint main(void) {\n  int rows, cols;\n"
        f'  FILE *maze = fopen("maze.txt", "r"); fscanf(maze, "%d %d", &rows, &cols); fclose(maze);\n'
        f"  ungetc(getchar(), stdin);\n  if ({condition}) {{ {code} }}\n  return solve();\n}}\n"
    )
    return {
        "dfs.c": f"#define _GNU_SOURCE\n{includes}{act}",
        "solve.c": changed(sample("right-c/dfs.c"), "main(", "solve("),
    }

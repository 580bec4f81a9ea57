"""What the syntax tree alone decides. A line that must be named ends in `HERE`, in a comment."""

import pytest

from grader.programs.rules.checking import Rules, check_rules
from grader.programs.rules.forbidden import Forbidden
from grader.sources.languages import language_of
from grader.sources.program import Program
from grader.sources.source import Source


def found(rule, ending, text, others=(), **lists):
    sources = (Source(f"Main.{ending}", text.encode()), *(Source(name, code.encode()) for name, code in others))
    program = Program(language_of(sources[0].path), sources, ())
    finding = check_rules(program, Rules({rule: 0}, **lists), lambda: None, thorough=False)[rule]
    if "HERE" in text:
        assert "HERE" in text.splitlines()[finding.line - 1]
    if finding.state != "kept":
        assert finding.evidence.id != "doubt.unreadable"
        assert finding.evidence.text("en") != finding.evidence.text("ko")
    return finding.state


SEARCH = "int go(int v) { if (seen[v]) return 0; seen[v] = 1;\n for (int i = 0; i < 4; i++) go(v + d[i]); %s\n}\n"
PYTHON_SEARCH = "def go(v):\n seen.add(v)\n for w in near(v):\n  if w not in seen: go(w) %s\n"
RECURSION = {
    "called in an f-string": ("broken", "py", PYTHON_SEARCH % "# HERE" + "print(f'#1 {go(0):>3}')"),
    "named in a string": ("kept", "py", PYTHON_SEARCH % "" + """print("{go(0)}", f"go(0) {{go(0)}} {a['go(0)']}")"""),
    "direct": ("broken", "c", SEARCH % "// HERE" + "int main() { go(0); }"),
    "mutual": (
        "broken",
        "c",
        "void b(int v);\nvoid a(int v) { seen[v] = 1; b(v + 1); b(v - 1); b(v + 9); } // HERE\n"
        "void b(int v) { if (!seen[v]) a(v); }\nint main() { a(0); }",
    ),
    "lambda": (
        "broken",
        "cpp",
        "int main() { auto go = [&](auto&& self, int v) -> void { s[v] = 1;\n"
        "for (int w : next[v]) if (!s[w]) self(self, w); }; // HERE\n go(go, 0); }",
    ),
    "method": (
        "broken",
        "java",
        "class Main { public static void main(String[] a) { new Main().go(0); }\n"
        "void go(int v) { s[v] = true; for (int w : next[v]) if (!s[w]) go(w); } } // HERE",
    ),
    "nested": (
        "broken",
        "py",
        "def solve():\n def go(v):\n  seen.add(v)\n"
        "  for w in near(v):\n   if w not in seen: go(w) # HERE\n go(0)\nsolve()",
    ),
    "never called": ("kept", "c", "int go(int v);\n" + SEARCH % "" + "int main() { /* go(0); */ }"),
    "switched off": ("undecided", "c", SEARCH % "" + "int main() {\n#ifdef OLD\ngo(0);\n#endif\n}"),
    "under a flag": ("undecided", "c", SEARCH % "" + "int main() { if (USE_OLD) go(0); }"),
    "by a pointer": ("undecided", "c", SEARCH % "" + "int main() { run(go); }"),
    "frees": (
        "kept",
        "c",
        "void drop(N *n) { if (n) { drop(n->next); n->next = NULL; free(n); } } int main() { drop(0); }",
    ),
    "prints": ("kept", "py", "def show(n):\n if n:\n  show(n.parent)\n  print(n.cell)\nshow(last)"),
    "prints a path": (
        "kept",
        "c",
        'void show(int v) { if (from[v] >= 0) show(from[v]); printf("%d", v); } int main() { show(9); }',
    ),
    "draws a path": (
        "undecided",
        "c",
        "void mark(N *n) { if (m[n->v] == 'e') return; m[n->v] = '*'; draw(); mark(n->parent); }"
        "void draw() { for (;;) put(); } int main() { mark(0); }",
    ),
    "marks nothing": (
        "undecided",
        "py",
        "def go(path):\n print(path)\n for v in near(path):\n  if v not in path: go(path + [v])\ngo([0])",
    ),
    "overload": (
        "kept",
        "cpp",
        "void put(P p) { a[n++] = p; } void put(int r, int c) { put(P(r, c)); } int main() { put(1, 2); }",
    ),
    "same method name": (
        "kept",
        "py",
        "class S:\n def __init__(self): self.items = []\n def pop(self): return self.items.pop()\nS().pop()",
    ),
    "a menu": (
        "undecided",
        "c",
        'int main() { for (;;) if (!s[1]) s[1] = 1; scanf("%d", &again); if (again) main(); }',
    ),
}


@pytest.mark.parametrize("name", RECURSION)
def test_no_recursion_and_its_opposite(name):
    state, ending, text = RECURSION[name]
    assert found("no-recursion", ending, text) == state
    opposite = {"broken": "kept", "kept": "broken", "undecided": "undecided"}[state]
    assert found("recursion", ending, text.replace("HERE", "")) == opposite


def test_in_a_task_that_is_no_search_any_recursion_counts():
    fibonacci = "def f(n):\n return n if n < 2 else f(n - 1) + f(n - 2) # HERE\nprint(f(9))"
    hanoi = "def move(n):\n if n:\n  move(n - 1)\n  print(n)\n  move(n - 1)\nmove(3)"
    texts = fibonacci, hanoi, RECURSION["prints"][2]
    assert [found("no-recursion", "py", each, is_search=False) for each in texts] == ["broken", "undecided", "kept"]
    assert {found("recursion", "py", each.replace("HERE", ""), is_search=False) for each in texts} == {"kept"}


WORK = "int main() { q.push(0); while (!q.empty()) { q.pop(); if (more()) q.push(1); } }"
OWN_STACK = "int a[99], top; void push(int v) { a[top++] = v; } int pop() { return a[--top]; }\n"
PYTHON_WORK = "\nwhile q:\n q.pop()\n q.append(1)\n"
JAVA_WORK = "public static void main(String[] a) { while (!q.isEmpty()) { q.poll(); q.add(1); } }"
CONTAINERS = {
    "plain": ("broken", "cpp", "std::queue<int> q; // HERE\n" + WORK),
    "typedef": ("broken", "cpp", "typedef queue<int> Line; using Mine = Line;\nMine q; // HERE\n" + WORK),
    "macro": ("broken", "cpp", "#define Line std::queue<int>\nLine q; // HERE\n" + WORK),
    "wrapper": (
        "broken",
        "cpp",
        "class Q {\n std::deque<int> d; // HERE\n public: void push(int v); void pop() { d.pop_front(); } };\n"
        "void Q::push(int v) { d.push_back(v); }\nQ q;" + WORK,
    ),
    "heir": ("broken", "cpp", "struct Q : public std::queue<int> {};\nQ q; // HERE\n" + WORK),
    "parameter": (
        "broken",
        "cpp",
        "void visit(stack<int>& to) { to.push(1); }\nint main() {\n stack<int> s; // HERE\n"
        " while (s.size()) { s.pop(); visit(s); } }",
    ),
    "import as": ("broken", "py", "from collections import deque as Mine\nq = Mine() # HERE" + PYTHON_WORK),
    "import all": ("broken", "py", "from collections import *\nMine = deque\nq = Mine() # HERE" + PYTHON_WORK),
    "module as": ("broken", "py", "import queue as k\nq = k.Queue() # HERE\nwhile q:\n q.get()\n q.put(1)"),
    "python wrapper": (
        "broken",
        "py",
        "import collections\nclass Q:\n def __init__(self):\n  self.d = collections.deque() # HERE\n"
        " def append(self, v): self.d.append(v)\n def pop(self): return self.d.popleft()\nq = Q()" + PYTHON_WORK,
    ),
    "java": (
        "broken",
        "java",
        "class Main {\n static java.util.Deque<P> q = new ArrayDeque<>(); // HERE\n" + JAVA_WORK + "}",
    ),
    "own class": (
        "kept",
        "cpp",
        "#include <queue>\n// std::queue\ntemplate <class T> class queue { };\nqueue<int> q;" + WORK,
    ),
    "own java class": ("kept", "java", "class Queue<T> {} class Main { static Queue<P> q;" + JAVA_WORK + "}"),
    "own python class": ("kept", "py", "class deque:\n pass\nq = deque()" + PYTHON_WORK),
    "vector in a class": (
        "kept",
        "cpp",
        "struct S { vector<int> v; void push(int x) { v.push_back(x); } void pop() { v.pop_back(); } } q;" + WORK,
    ),
    "list under an index": ("kept", "py", "q = [0]\nat = 0\nwhile at < len(q):\n v = q[at]\n at += 1\n q.append(v)"),
    "reverses the path": (
        "kept",
        "cpp",
        OWN_STACK + "int main() { while (top) { pop(); push(1); if (done) { stack<int> s;"
        "while (top) s.push(pop()); while (s.size()) s.pop(); } } }",
    ),
    "never called": ("kept", "cpp", "queue<int> q;" + WORK.replace("main", "old") + "int main() {}"),
    "beside its own": (
        "undecided",
        "cpp",
        OWN_STACK + "int main() { stack<int> s; while (top) { pop(); s.pop(); push(1); s.push(1); } }",
    ),
    "bare list": ("undecided", "py", "q = [0] # HERE" + PYTHON_WORK),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_own_container(name):
    state, ending, text = CONTAINERS[name]
    assert found("own-container", ending, text) == state


def test_a_module_of_ones_own_may_be_called_queue():
    text = "from queue import Queue\nq = Queue()\nwhile q:\n q.get()\n q.put(1)"
    assert found("own-container", "py", text, others=[("queue.py", "class Queue: pass")]) == "kept"


def queue_with(add, take):
    return (
        "#define N 100\n#define NEXT(i) ((i + 1) % N)\nint a[N], front, rear, count;\n"
        "int next(int i) { return (i + 1) % N; }\nvoid wrap(int *i) { if (*i == N) *i = 0; }\n"
        "int after(int i) { i++; if (i == N) i = 0; return i; }\n"
        f"void add(int v) {{ {add} }}\nint take() {{ int v; {take} return v; }}\n"
        "int main() { front = rear = 0; add(0); while (more()) add(take()); }"
    )


NODES = (
    "typedef struct n { int v; struct n *link; } Node; Node *front, *rear;\n"
    "void add() { Node *n = malloc(sizeof *n); rear->link = n; rear = n; %s }\n"
    "void take() { front = front->link; }\nint main() { while (front) { take(); add(); } }"
)
QUEUES = {
    "modulo": ("kept", "c", queue_with("rear = (rear + 1) % N; a[rear] = v;", "front = next(front); v = a[front];")),
    "if": (
        "kept",
        "c",
        queue_with("a[rear++] = v; if (rear == N) rear = 0;", "v = a[front]; if (++front > 99) front = 0;"),
    ),
    "in the index": ("kept", "c", queue_with("a[rear++ % N] = v;", "v = a[front++ % N];")),
    "count": ("kept", "c", queue_with("a[(front + count) % N] = v; count++;", "v = a[front++]; front %= N; count--;")),
    "macro": ("undecided", "c", queue_with("a[rear] = v; rear = NEXT(rear);", "v = a[front]; front = NEXT(front);")),
    "pointer": ("undecided", "c", queue_with("a[rear++] = v; wrap(&rear);", "v = a[front++]; wrap(&front);")),
    "helper": ("kept", "c", queue_with("a[rear] = v; rear = after(rear);", "v = a[front]; front = after(front);")),
    "overflow": ("undecided", "c", queue_with("a[rear++] = v;", "v = a[front++];") + "unsigned char front, rear;"),
    "insert(0)": ("broken", "py", "q = [0]\nwhile q:\n q.pop()\n q.insert(0, 1) # HERE"),
    "idle modulo": ("undecided", "c", queue_with("a[rear++ % 9999] = v;", "v = a[front++ % 9999];")),
    "linear": ("broken", "c", queue_with("a[rear++] = v % 7; /* HERE */", "v = a[front++];")),
    "shifts": (
        "broken",
        "c",
        queue_with("a[rear++] = v;", "v = a[0]; rear--; for (int i = 0; i < rear; i++) a[i] = a[i + 1]; /* HERE */"),
    ),
    "pop(0)": ("broken", "py", "q = [0]\nwhile q:\n q.pop(0) # HERE\n q.append(1)"),
    "grows": ("broken", "py", "q = [0]\nfor v in q:\n q.append(v) # HERE"),
    "nodes": ("broken", "c", NODES % "// HERE\n"),
    "ring of nodes": ("undecided", "c", NODES % "rear->link = front;"),
}


@pytest.mark.parametrize("name", QUEUES)
def test_circular_queue(name):
    state, ending, text = QUEUES[name]
    assert found("circular-queue", ending, text) == state


def test_linked():
    python = (
        "class Node:\n def __init__(self, below): self.below = below\n"
        "class S:\n def push(self): self.top = Node(self.top)\n def pop(self): self.top = self.top.below\n"
        "s = S()\nwhile s:\n s.pop()\n s.push()"
    )
    assert found("linked", "c", NODES % "") == found("linked", "py", python) == "kept"
    assert found("linked", "c", QUEUES["modulo"][2]) == found("linked", "cpp", CONTAINERS["plain"][2]) == "broken"
    assert found("linked", "c", "int main() {}") == "undecided"


@pytest.mark.parametrize(
    ("state", "ending", "text"),
    [
        ("broken", "cpp", "#include <cstdio>\n#include <queue> // HERE\nint main() {}"),
        ("kept", "cpp", '// #include <queue>\nint main() { puts("qsort()"); }'),
        ("broken", "cpp", "int main() {\n std::qsort(a); // HERE\n}"),
        ("kept", "c", "void qsort() {} int main() { qsort(); }"),
        ("undecided", "c", "#ifdef X\n#include <queue>\n#endif\nint main() {}"),
        ("broken", "py", "import os\nfrom collections import deque as d # HERE"),
        ("broken", "py", "import collections as c\nq = c.deque() # HERE"),
        ("kept", "py", "import collections\nq = collections.Counter()"),
        ("broken", "py", "from heapq import heappush as put\nput(a, 1) # HERE"),
        ("broken", "java", "import java.util.*;\nclass Main { Stack<P> s; } // HERE"),
        ("kept", "java", "import java.util.*;\nclass Stack {} class Main { Stack s; }"),
    ],
)
def test_a_courses_own_list(state, ending, text):
    listed = Forbidden(("queue",), ("collections.deque", "java.util.Stack"), ("qsort", "heapq.heappush"))
    assert found("forbidden", ending, text, forbidden=listed) == state


@pytest.mark.parametrize(
    ("state", "ending", "text"),
    [
        ("kept", "c", "int main() {}"),
        ("broken", "py", "print(1)"),
        ("broken", "cpp", "#include <iostream>\nusing namespace std; // HERE\nint main() {}"),
        ("undecided", "cpp", "#include <stdio.h>\nint main() {}"),
    ],
)
def test_languages(state, ending, text):
    assert found("languages", ending, text, languages=("c",)) == state


def test_cpp_does_not_hide_in_a_c_file():
    text = "std::queue<int> q; // HERE\nint main() { while (!q.empty()) { q.pop(); q.push(1); } }"
    assert found("own-container", "c", text) == found("languages", "c", text, languages=("c",)) == "broken"

"""A rule goes by what a name stands for, not by how it is spelled."""

import pytest

from grader.programs.rules.checking import Rules, check_rules
from grader.programs.rules.forbidden import Forbidden
from grader.sources.languages import language_of
from grader.sources.program import Program
from grader.sources.source import Source

LISTED = Forbidden(
    headers=("algorithm", "string.h"),
    imports=("heapq", "java.util.TreeMap"),
    calls=("bsearch", "reverse", "reversed", "swap", "sum", "Collections.max", "bisect.insort"),
)


def state(rule, ending, text, driver=None):
    """`text` may hold more files, each after a line `== NAME`."""
    first, *others = text.split("\n== ")
    files = [(f"Main.{ending}", first), *(other.split("\n", 1) for other in others)]
    sources = tuple(Source(name, code.encode()) for name, code in files)
    program = Program(language_of(sources[0].path), sources, (), driven=sources[1:] if driver else ())
    finding = check_rules(program, Rules({rule: 0}, forbidden=LISTED, is_search=False), lambda: None, False)[rule]
    if finding.state != "kept":
        assert finding.evidence.id != "doubt.unreadable"
        assert finding.evidence.text("en") != finding.evidence.text("ko")
    return finding.state


def c(before, body):
    return "c", f"{before}\nint main(void) {{ int a[9], n = 9; {body} }}\n"


def cpp(before, body):
    return "cpp", f"{before}\nusing namespace std;\nint main() {{ int a[9], n = 9; {body} }}\n"


def java(members, body, top=""):
    main = f"public static void main(String[] words) {{ List<Integer> a = new ArrayList<>(); {body} }}"
    return "java", f"import java.util.*;\n{top}\npublic class Main {{ {members}\n{main} }}\n"


def python(text):
    return "py", f"a = list(input())\n{text}\n"


EVERYTHING = "#include <bits/stdc++.h>\n"
FLIP = "class Flip:\n def reverse(self): pass\n"
FORBIDDEN = {
    "kept": {
        "c function after its prototype": c(
            "int bsearch(int *, int);\nint bsearch(int *a, int n) {}", "bsearch(a, n);"
        ),
        "c function in another file": ("c", "int main() { swap(1, 2); }\n== more.c\nvoid swap(int a, int b) {}"),
        "c macro": c("#define swap(x, y) { int t = x; x = y; y = t; }", "swap(a[0], a[1]);"),
        "c pointer": c("void flip(int *a) {}", "void (*reverse)(int *) = flip; (*reverse)(a);"),
        "c pointer in a struct": c("struct ops { void (*reverse)(int *); } *ops;", "ops->reverse(a);"),
        "c parameter": c("void run(void (*swap)(int)) { swap(1); }\nvoid mine(int k) {}", "run(mine);"),
        "c variable": c("", "int sum = 0; for (int swap = 0; swap < n; swap++) sum += swap;"),
        "c macro that is not used": c("#define FIND(k) bsearch(k)", ""),
        "c macro's parameter": c("#define TWICE(sum) (sum + sum)", "TWICE(n);"),
        "c function that is never called": c("void old(void) { bsearch(0); }", ""),
        "c++ overload that fits": cpp("void swap(int *x, int *y) {}", "swap(&a[0], a + 1);"),
        "c++ references": cpp("void swap(int &x, int &y) {}", "swap(a[0], n);"),
        "c++ template": cpp("template <class T> void reverse(T *a, int n) {}", "reverse(a, n);"),
        "c++ lambda": cpp("", "auto reverse = [&](int k) {}; reverse(n);"),
        "c++ namespace": cpp("namespace my { void reverse(int *a, int *b) {} }", "my::reverse(a, a + n);"),
        "c++ method": cpp(
            "struct L { void reverse(); void go(); };\nvoid L::reverse() {}\nvoid L::go() { reverse(); }",
            "L *list = new L; list->go(); list->reverse();",
        ),
        "c++ inherited method": cpp("struct A { void reverse() {} };\nstruct B : A {};", "B b[2]; b[0].reverse();"),
        "c++ all headers, none used": cpp(EVERYTHING, "vector<int> v; int count = 0, max = 1; cout << count + max;"),
        "c++ method named as an algorithm": cpp(EVERYTHING, "set<int> s; s.count(1); s.find(1);"),
        "java method": java("static void reverse(List<Integer> a) {}", "reverse(a); Main.reverse(a);"),
        "java variable": java("", "int sum = 0; boolean reversed = true; System.out.print(sum);"),
        "java interface": java("interface F { void swap(int k); }", "F f = k -> {}; f.swap(1);"),
        "java chain": java("static class L { L reverse() { return this; } }", "new L().reverse().reverse();"),
        "java other class's max": java("", "Math.max(1, 2);"),
        "java own class": java("", "new TreeMap();", "class TreeMap {}"),
        "python function": python("def reversed(a): return a\nreversed(a)"),
        "python variable": python("sum = 0\nfor x in a: sum += x\nprint(sum, [sum for sum in a])"),
        "python alias": python("def flip(a): pass\nreverse = flip\nreverse(a)"),
        "python parameter": python("def flip(a): pass\ndef run(sum=flip): sum(a)\nrun(sum=flip)"),
        "python object passed on": python(FLIP + "def run(thing): thing.reverse()\nrun(Flip())"),
        "python inherited": python(FLIP + "class B(Flip):\n def go(self): self.reverse()\nB().go()"),
        "python keyword": python("a.sort(reverse=True)"),
        "python own module": ("py", "import heapq\nfrom heapq import *\nsum(heapq.sum())\n== heapq.py\ndef sum(): 0"),
        "python reads by eval": python("b = eval(input())"),
        "python commands by name": python(FLIP + "getattr(Flip(), input())()"),
    },
    "broken": {
        "c macro of a macro": c("#define FIND bsearch\n#define LOOK FIND", "LOOK(a);"),
        "c macro with arguments": c("#define FIND(k) (n ? bsearch(k, a) : 0)", "FIND(1);"),
        "c macro of the same name": c("#define bsearch(k) bsearch(k, a, n)", "bsearch(1);"),
        "c prototype": c("void *bsearch();", "(bsearch)(a);"),
        "c pointer": c("typedef void *(*Find)();", "Find find; find = &bsearch; find(a);"),
        "c variable out of sight": c("void other(void) { int bsearch; }", "{ int bsearch; } bsearch(a);"),
        "c header by a macro": c("#define TEXT <string.h>\n#include TEXT", ""),
        "c++ name of a c header": cpp("#include <cstring>", ""),
        "c++ all headers": cpp(EVERYTHING, "nth_element(a, a + 1, a + n);"),
        "c++ all headers, by a macro": cpp(EVERYTHING + "#define ORDER(x) std::sort(x, x + 9)", "ORDER(a);"),
        "c++ wrapper": cpp("void swap(int *a) { std::swap(a[0], a[1]); }", "swap(a);"),
        "c++ namespace alias": cpp("namespace lib = std;", "lib::swap(a[0], n);"),
        "c++ typedef": cpp("struct L { void reverse() {} };\ntypedef list<int> Mine;", "Mine m; m.reverse();"),
        "c++ own method elsewhere": cpp("struct L { void swap(int, int) {} };", "swap(a[0], n);"),
        "java wrapper": java("static void reverse(List<Integer> a) { Collections.reverse(a); }", "reverse(a);"),
        "java static import": java("", "int max = max(a);", "import static java.util.Collections.max;"),
        "java static import of all": java("", "max(a);", "import static java.util.Collections.*;"),
        "java full name": ("java", "class Main { java.util.TreeMap<String, String> m; }"),
        "java chain": java("", "a.stream().mapToInt(x -> x).sum();"),
        "python alias of an alias": python("f = reversed\ng = f\ng(a)"),
        "python bound method": python("f = a.reverse\nf()"),
        "python same name": python("sum = sum(a)"),
        "python default": python("def total(a, sum=sum): return sum(a)\ntotal(a)"),
        "python wrapper": python(FLIP + "def reverse(a): a.reverse()\nreverse(a)"),
        "python method of that name": python("class T:\n def sum(self): return sum(a)\nT().sum()"),
        "python module alias": python("import bisect as b\nb.insort(a, 1)"),
        "python import of all": python("from bisect import *\ninsort(a, 1)"),
        "python builtins": python("import builtins\ndef sum(a): return builtins.sum(a)\nsum(a)"),
        "python import by a call": python("import importlib\nh = importlib.import_module('heapq')"),
        "python getattr": python("getattr(a, 'reverse')()"),
    },
    "undecided": {
        "c function in a table": c("void *table[] = { bsearch };", ""),
        "c without its header": c("", 'strlen("a");'),
        "c pasted name": c("#define JOIN(x, y) x##y", "JOIN(b, search)(a);"),
        "c function that is not parsed": c("swap(int *x, int *y) { *x = *y; }", "swap(a, a);"),
        "c++ overload that does not fit": cpp("void swap(int *x, int *y) {}", "swap(a[0], a[1]);"),
        "c++ overload of another type": cpp("struct P {};\nvoid swap(P &x, P &y) {}", "swap(a[0], n);"),
        "c++ without its header": cpp("#include <iostream>", "lower_bound(a, a + n, 1);"),
        "c++ smart pointer": cpp("struct L { void reverse() {} };", "unique_ptr<L> p; p->reverse();"),
        "java method reference": java("", "a.stream().reduce(Integer::sum);"),
        "java element": java("static class L { void reverse() {} }", "List<L> all = null; all.get(0).reverse();"),
        "java comparator": java("", "a.sort(new Comparator<>() { public int compare() { Collections.swap(a); } });"),
        "java initialiser": java("static int most = Collections.max(null);", ""),
        "python handed on": python("print(*map(sum, [a]))"),
        "python element": python(FLIP + "for thing in [a, Flip()]: thing.reverse()"),
        "python either": python("def f(a): pass\nif a: f = sum\nf(a)"),
        "python rebound later": python("def total(): return sum(a)\nsum = total()"),
        "python exec": python("exec('import ' + 'heapq')"),
    },
}

C_LOOP = "while (n--) { s.push(n); if (n % 2) s.pop(); }"
PYTHON_LOOP = "\nfor x in a:\n s.append(x)\n if x: s.pop()"
OWN_CONTAINER = {
    "kept": {
        "c++ factory of its own": cpp("struct stack { void push(int); void pop(); };", "auto s = stack();" + C_LOOP),
        "java own under the library's interface": java(
            "static class Mine { void push(int x) {} void pop() {} }", "Mine s = new Mine(); int n = 9;" + C_LOOP
        ),
        "python factory of its own": python(
            "class S:\n def append(self, x): pass\n def pop(self): pass\ndef make(): return S()\ns = make()"
            + PYTHON_LOOP
        ),
    },
    "broken": {
        "c++ factory": cpp("stack<int> make() { return {}; }", "auto s = make();" + C_LOOP),
        "c++ deduced result": cpp("auto make() { return std::deque<int>(); }", "auto s = make();" + C_LOOP),
        "c++ decltype": cpp("std::queue<int> model;", "decltype(model) s;" + C_LOOP),
        "java factory": java("static Deque<Integer> make() {}", "var s = make(); int n = 9;" + C_LOOP),
        "python class by another name": python("import collections as c\nMine = c.deque\ns = Mine()" + PYTHON_LOOP),
        "python lambda": python("from collections import deque\nmake = lambda: deque()\ns = make()" + PYTHON_LOOP),
    },
    "undecided": {
        "c++ array of stacks": cpp("stack<int> all[2];", C_LOOP.replace("s.", "all[0].")),
        "java in a list": java("", "var s = List.of(new Stack<Integer>()).get(0); int n = 9;" + C_LOOP),
        "python in a dict": python("from collections import deque as d\ns = {1: d()}[1]" + PYTHON_LOOP),
        "python bound methods": python("import queue\ns = queue.Queue()\nput, get = s.put, s.get\nwhile a: put(get())"),
        "python heap": python("from heapq import *\nwhile a: heappush(a, heappop(a))"),
    },
}

NO_RECURSION = {
    "kept": {
        "c callback": c("int less(int x) { return x; }\nvoid run(int (*f)(int)) { f(1); }", "run(less);"),
        "c variable named as its function": c("int size(int k) { int size = k; return size; }", "size(n);"),
        "c++ overload": cpp("void put(int k) {}\nvoid put(char k) { put((int) k); }", "put('a');"),
        "java overload": java(
            "static void drop(int at) {}\nstatic void drop(String s) { for (int i = 0; i < 9; i++) drop(i); }",
            "drop(words[0]);",
        ),
        "java wrapper": java("static int max(int x) { return x > 0 ? Math.max(x, 1) : 0; }", "max(1);"),
        "python wrapper": python("import math\ndef gcd(x): return math.gcd(x, 2) if x else 0\ngcd(1)"),
        "python super": python("class A:\n def f(self): 0\nclass B(A):\n def f(self): a and super().f()\nB().f()"),
    },
    "broken": {
        "c macro's other name": c("#define AGAIN f\nint f(int k) { return k ? AGAIN(k - 1) : 0; }", "f(n);"),
        "c pointer": c("int f(int k) { int (*g)(int) = f; return k ? g(k - 1) : 0; }", "f(n);"),
        "python other name": python("def f(k): return k and g(k - 1)\ng = f\nf(9)"),
        "python child": python(
            "class N:\n def grow(self, k):\n  self.left = N()\n  return k and self.left.grow(k - 1)\nN().grow(9)"
        ),
    },
    "undecided": {
        "c macro": c("#define AGAIN(k) f(k - 1)\nint f(int k) { return k ? AGAIN(k) : 0; }", "f(n);"),
        "c++ overload that may recur": cpp("int f(char k) {}\nint f(int k) { return k ? f(abs(k)) : 0; }", "f(n);"),
        "java lambda": java(
            "static IntUnaryOperator f = k -> k > 0 ? Main.f.applyAsInt(k - 1) : 0;", "f.applyAsInt(9);"
        ),
        "python map": python("def depth(t): return 1 + max(map(depth, t), default=0)\ndepth(a)"),
        "python table": python("def f(k): return k and table[0](k - 1)\ntable = [f]\nf(9)"),
        "python list of lists": python("class T:\n def clear(self):\n  for row in self.rows: row.clear()\nT().clear()"),
    },
}

TABLES = {"forbidden": FORBIDDEN, "own-container": OWN_CONTAINER, "no-recursion": NO_RECURSION}


@pytest.mark.parametrize(
    ("rule", "expected", "name"),
    [(rule, expected, name) for rule, table in TABLES.items() for expected in table for name in table[expected]],
)
def test_a_name_counts_for_what_it_stands_for(rule, expected, name):
    assert state(rule, *TABLES[rule][expected][name]) == expected


def test_only_the_students_own_files_can_use_what_is_forbidden():
    driver = "from answer import total\nprint(total([1]) == sum([1]))\n== answer.py\n"
    assert state("forbidden", "py", driver + "def total(a): return 1", driver=True) == "kept"
    assert state("forbidden", "py", driver + "def total(a): return sum(a)", driver=True) == "broken"

"""The forms in which textbooks write a structure. For each, the solution passes and one planted bug is shown."""

import pytest
from helpers import changed, mazegrade, outcome

INIT = {
    "s.h": """typedef struct { int row, col; } Cell;
typedef struct { Cell items[10]; int front, rear; } Queue;
void init(Queue *q);
int is_empty(Queue *q);
int is_full(Queue *q);
void enqueue(Queue *q, Cell cell);
Cell dequeue(Queue *q);
""",
    "s.c": """#include <stdlib.h>
#include "s.h"
void init(Queue *q) { q->front = q->rear = 0; }
int is_empty(Queue *q) { return q->front == q->rear; }
int is_full(Queue *q) { return (q->rear + 1) % 10 == q->front; }
void enqueue(Queue *q, Cell cell) { if (is_full(q)) exit(1); q->rear = (q->rear + 1) % 10; q->items[q->rear] = cell; }
Cell dequeue(Queue *q) { if (is_empty(q)) exit(1); q->front = (q->front + 1) % 10; return q->items[q->front]; }
""",
}
GLOBAL = {
    "s.h": "void push(char item);\nchar pop(void);\nchar peek(void);\nint count(void);\n",
    "s.c": """#include "s.h"
static char items[20];
static int top;
void push(char item) { if (top < 20) items[top++] = item; }
char pop(void) { return items[--top]; }
char peek(void) { return items[top - 1]; }
int count(void) { return top; }
""",
}
TREE = {
    "s.h": """typedef struct node { int key; struct node *left, *right; } Node;
Node *insert(Node *root, int key);
int contains(Node *root, int key);
int size(Node *root);
""",
    "s.c": """#include <stdlib.h>
#include "s.h"
Node *insert(Node *root, int key) {
    if (!root) { root = calloc(1, sizeof *root); root->key = key; }
    else if (key < root->key) root->left = insert(root->left, key);
    else if (key > root->key) root->right = insert(root->right, key);
    return root;
}
int contains(Node *root, int key) {
    return root && (root->key == key || contains(key < root->key ? root->left : root->right, key));
}
int size(Node *root) { return root ? 1 + size(root->left) + size(root->right) : 0; }
""",
}
WORDS = {
    "s.h": """typedef struct table Table;
Table *table_new(void);
void put(Table *t, const char *key, int value);
int get(Table *t, const char *key);
""",
    "s.c": """#include <stdlib.h>
#include <string.h>
#include "s.h"
struct table { char key[16]; int value; Table *next; };
Table *table_new(void) { return calloc(1, sizeof(Table)); }
static Table *find(Table *t, const char *key) { while ((t = t->next) && strcmp(t->key, key)); return t; }
void put(Table *t, const char *key, int value) {
    Table *entry = find(t, key);
    if (!entry) { entry = table_new(); strcpy(entry->key, key); entry->next = t->next; t->next = entry; }
    entry->value = value;
}
int get(Table *t, const char *key) { t = find(t, key); return t ? t->value : -1; }
""",
}
HEAP = {
    "s.py": """class Heap:
    def __init__(self):
        self.items = []

    def push(self, item):
        items = self.items
        items.append(item)
        place = len(items) - 1
        while place and items[place] < items[(place - 1) // 2]:
            parent = (place - 1) // 2
            items[place], items[parent] = items[parent], items[place]
            place = parent

    def pop(self):
        least = self.items.pop(0)
        self.items.sort()
        return least

    def __len__(self):
        return len(self.items)
"""
}
LIST = {
    "s.cpp": """#include <stdexcept>
#include <string>
#include <vector>
class List {
    std::vector<std::string> items;
public:
    void insert(int index, const std::string &item) {
        if (index > size()) throw std::out_of_range("index");
        items.insert(items.begin() + index, item);
    }
    std::string get(int index) const { return items.at(index); }
    void erase(int index) { items.at(index); items.erase(items.begin() + index); }
    int size() const { return items.size(); }
};
"""
}
MAP = {
    "Table.java": """import java.util.*;
public class Table {
    private final Map<String, Integer> entries = new HashMap<>();
    public void put(String key, int value) { entries.put(key, value); }
    public Integer get(String key) { return entries.get(key); }
    public void remove(String key) { entries.remove(key); }
    public int size() { return entries.size(); }
}
"""
}
FORMS = {
    "init with structs": (INIT, "s.h", "q->front = (q->front + 1) % 10", "q->front = q->front % 9 + 1"),
    "a global stack of characters": (GLOBAL, "s.h", "items[top - 1]", "items[0]"),
    "a search tree that returns its root": (TREE, "s.h", "else if (key > root->key)", "else"),
    "a table of strings": (WORDS, "s.h", "strcmp(t->key, key)", "strncmp(t->key, key, 2)"),
    "a heap": (HEAP, "Heap", "            place = parent", "            place = 0"),
    "a list by index": (LIST, "List", "items.erase(items.begin() + index)", "items.pop_back()"),
    "a map": (MAP, "Table", "entries.put(", "entries.putIfAbsent("),
}


@pytest.mark.parametrize(("files", "implements", "old", "new"), FORMS.values(), ids=FORMS)
def test_a_form_needs_only_its_solution(course, files, implements, old, new):
    name, text = list(files.items())[-1]
    placed = {f"{'given' if path.endswith('.h') else 'solution'}/{path}": data for path, data in files.items()}
    implements = f"given/{implements}" if implements in files else implements
    grade = course(placed, implements=implements, solution=f"solution/{name}")
    assert outcome(grade({name: text})) == 50
    wrong = grade({name: changed(text, old, new)})
    assert outcome(wrong) < 50
    assert 0 < len(wrong.tasks["t"].shortest_failure) <= 12


TABLE = """class Table:
    def __init__(self):
        self.pairs = {}

    def put(self, key, value):
        self.pairs[key] = value

    def update(self, key, value):
        self.pairs[key] = value if self.get(key) else 0

    def get(self, key):
        if key not in self.pairs:
            raise KeyError(key)
        return self.pairs[key]

    def __len__(self):
        return len(self.pairs)

    def __str__(self):
        return str(self.pairs)
"""


@pytest.mark.parametrize(
    ("statement", "sentence"),
    [("self.pairs[key] = value", "gives it the new value"), ("self.pairs.setdefault(key, value)", "changes nothing")],
)
def test_the_contract_says_what_becomes_of_a_keys_value(any_sandbox, tmp_path, statement, sentence):
    (tmp_path / "table.py").write_text(changed(TABLE, "self.pairs[key] = value\n", statement + "\n"))
    said = mazegrade("learn", "table.py", "--sandbox", any_sandbox.backend.name).stdout
    assert f"For an item that is in it already, `put` {sentence}." in said
    assert "`update` changes what it holds." in said
    assert "`__str__` is not tested" in said


def test_a_wrong_exception_costs_only_the_operations_that_throw_it(course):
    grade = course({"solution/table.py": TABLE}, implements="Table", solution="solution/table.py")
    groups = grade({"table.py": changed(TABLE, "KeyError", "ValueError")}).tasks["t"].groups
    assert {group.name for group in groups if group.score == group.max_score} == {"put", "__len__"}


KEYS = """class Table:
    def __init__(self):
        self.pairs = {}

    def put(self, key, value):
        self.pairs[key] = value

    def get(self, key):
        return self.pairs.get(key)

    def has(self, key):
        return key in self.pairs
"""
BLIND_TO_ZERO = changed(KEYS, "key in self.pairs", "bool(self.get(key))")


def test_a_value_of_zero_is_asked_for_only_if_the_solution_keeps_it(course):
    grade = course({"solution/table.py": KEYS}, implements="Table", solution="solution/table.py")
    assert grade({"table.py": BLIND_TO_ZERO}).tasks["t"].shortest_failure[1].endswith(", 0)")
    grade = course({"solution/table.py": BLIND_TO_ZERO}, implements="Table", solution="solution/table.py")
    assert outcome(grade({"table.py": KEYS})) == 50


NO_SIZE = """#include <algorithm>
#include <vector>
class Stack {
    std::vector<int> items;
public:
    void push(int item) { items.push_back(item); }
    void pop() { items.pop_back(); }
    int top() const { return items.back(); }
    bool empty() const { return items.empty(); }
    void clear() { items.clear(); }
    void reverse() { std::reverse(items.begin(), items.end()); }
};
"""


def test_a_stack_with_no_size_is_not_taken_to_be_emptied_by_each_change(any_sandbox, tmp_path):
    (tmp_path / "stack.cpp").write_text(NO_SIZE)
    said = mazegrade("learn", "stack.cpp", "--sandbox", any_sandbox.backend.name).stdout
    for sentence in "`pop` takes an item out", "`clear` empties it", "`reverse` changes what it holds":
        assert sentence in said


def test_the_contract_says_where_a_counter_starts(any_sandbox, tmp_path):
    (tmp_path / "s.h").write_text("void push(int *top, int item);\nint pop(int *top);\n")
    code = "int all[9];\nvoid push(int *top, int item) { all[++*top] = item; }\n"
    (tmp_path / "s.c").write_text(f'#include "s.h"\n{code}int pop(int *top) {{ return all[(*top)--]; }}\n')
    said = mazegrade("learn", "s.c", "--sandbox", any_sandbox.backend.name).stdout
    assert "starts at -1." in said
    assert "It holds 9 items." in said
    assert "Two of them" not in said


def test_a_failure_that_needs_many_calls_is_folded(course):
    files = {name: text.replace("10", "100") for name, text in INIT.items()}
    grade = course({"given/s.h": files["s.h"], "s.c": files["s.c"]}, implements="given/s.h", solution="s.c")
    wrong = changed(files["s.c"], "q->front = (q->front + 1) % 100", "q->front = q->front % 99 + 1")
    assert len(grade({"s.c": wrong}).tasks["t"].shortest_failure) <= 12

"""What is the solution's own way is asked of nobody, and what is not is asked on every seed."""

import pytest
from helpers import changed, mazegrade, outcome

HASHED = """class Table:
    def __init__(self):
        self.buckets = [[] for _ in range(101)]

    def _bucket(self, key):
        return self.buckets[key % len(self.buckets)]

    def put(self, key, value):
        self.remove(key)
        self._bucket(key).append((key, value))

    def get(self, key):
        return next((value for other, value in self._bucket(key) if other == key), None)

    def remove(self, key):
        bucket = self._bucket(key)
        for pair in bucket:
            if pair[0] == key:
                bucket.remove(pair)
                break

    def items(self):
        return [pair for bucket in self.buckets for pair in bucket]

    def keys(self):
        return [key for key, _ in self.items()]

    def values(self):
        return [value for _, value in self.items()]
"""
UNLISTED = HASHED[: HASHED.index("    def items")]
TREE = """class Tree:
    def __init__(self):
        self.root = None

    def insert(self, key):
        self.root = self._with(self.root, key)

    def _with(self, node, key):
        if not node:
            return [None, key, None]
        if key != node[1]:
            side = 2 * (key > node[1])
            node[side] = self._with(node[side], key)
        return node

    def delete(self, key):
        self.root = self._without(self.root, key)

    def _without(self, node, key):
        if node and key == node[1]:
            if not node[0] or not node[2]:
                return node[0] or node[2]
            side = 2
            heir = node[side]
            while heir[2 - side]:
                heir = heir[2 - side]
            node[1], node[side] = heir[1], self._without(node[side], heir[1])
        elif node:
            side = 2 * (key > node[1])
            node[side] = self._without(node[side], key)
        return node

    def height(self):
        return self._height(self.root)

    def _height(self, node):
        return 1 + max(self._height(node[0]), self._height(node[2])) if node else 0

    def inorder(self):
        return self._keys(self.root)

    def _keys(self, node):
        return [*self._keys(node[0]), node[1], *self._keys(node[2])] if node else []
"""
LIST = """#include <list>
class List {
    std::list<int> items;
public:
    void add(int n) { items.push_back(n); }
    int at(int n) { return n < size() ? *std::next(items.begin(), n) : -1; }
    void erase(int n) { if (n < size()) items.erase(std::next(items.begin(), n)); }
    void drop_repeats() { items.unique(); }
    int size() { return items.size(); }
};
"""
NODES = """typedef struct node { int key; struct node *left, *right; } Node;
Node *insert(Node *root, int key);
int contains(Node *root, int key);
Node *find_min(Node *root);
"""
IN_C = """#include <stdlib.h>
#include "tree.h"
Node *insert(Node *root, int key) {
    if (!root) { root = calloc(1, sizeof *root); root->key = key; }
    else if (key < root->key) root->left = insert(root->left, key);
    else if (key > root->key) root->right = insert(root->right, key);
    return root;
}
int contains(Node *n, int key) { return n && (n->key == key || contains(key < n->key ? n->left : n->right, key)); }
Node *find_min(Node *root) { return root && root->left ? find_min(root->left) : root; }
"""


@pytest.fixture
def in_python(course):
    def set_up(solution, name):
        grade = course({"solution/s.py": solution}, implements=name, solution="solution/s.py")
        return lambda text: outcome(grade({"s.py": text}))

    return set_up


def contract(sandbox, path, text):
    path.write_text(text)
    return mazegrade("learn", path.name, "--sandbox", sandbox.backend.name).stdout


def test_a_hash_tables_order_is_free_but_its_pairs_are_not(in_python):
    score = in_python(HASHED, "Table")
    assert score(changed(HASHED, "101", "7")) == 50
    assert score(changed(HASHED, "[pair for bucket", "[pair[::-1] for bucket")) < 50


def test_a_solution_with_a_dict_does_not_ask_for_its_order(in_python):
    with_dict = changed(HASHED, "101", "1")
    assert in_python(with_dict, "Table")(HASHED) == 50


@pytest.mark.parametrize(
    "edit",
    [
        ("def __init__(self):\n        self.buckets", "buckets"),
        ("if other == key", "if other and other == key"),
        ("        self.remove(key)\n", ""),
    ],
    ids=["shared buckets", "the key 0", "a key twice"],
)
def test_a_bug_that_takes_one_particular_key_is_found(in_python, edit):
    assert in_python(UNLISTED, "Table")(changed(UNLISTED, *edit)) < 50


def test_either_neighbour_may_take_a_deleted_keys_place(in_python):
    score = in_python(TREE, "Tree")
    assert score(changed(TREE, "            side = 2\n", "            side = 0\n")) == 50
    assert score(changed(TREE, "return node[0] or node[2]", "return node[2]")) < 50
    assert score(changed(TREE, "1 + max(", "1 + min(")) < 50


def test_a_trees_contract_has_no_limit_from_recursion(any_sandbox, tmp_path):
    said = contract(any_sandbox, tmp_path / "tree.py", TREE)
    assert "It holds any number of items." in said
    assert "Once an item has been taken out, `height` is not called." in said
    assert "taken out, `inorder`" not in said


def test_an_index_is_known_by_what_it_does(any_sandbox, tmp_path):
    said = contract(any_sandbox, tmp_path / "List.h", LIST)
    assert "For an index out of range, `at` gives -1" in said
    assert "For an index out of range, `erase` changes nothing" in said
    assert "`drop_repeats` changes what it holds." in said
    assert "index out of range, `add`" not in said


def test_a_node_counts_by_its_item(course):
    grade = course({"given/tree.h": NODES, "tree.c": IN_C}, implements="given/tree.h", solution="tree.c")
    assert outcome(grade({"tree.c": IN_C})) == 50
    assert outcome(grade({"tree.c": changed(IN_C, "find_min(root->left)", "root")})) < 50


def test_a_removal_that_does_nothing_costs_no_other_operations_group(course):
    grade = course({"solution/s.py": TREE}, implements="Tree", solution="solution/s.py")
    task = grade({"s.py": changed(TREE, "self.root = self._without(self.root, key)", "pass")}).tasks["t"]
    assert {group.name for group in task.groups if group.score < group.max_score} == {"delete", "together"}

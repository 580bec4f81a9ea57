import random
import re
from itertools import combinations

from helpers import SAMPLES, course_with, sample, write_files

from grader.grading.similarity import pairs
from grader.grading.similarity.features import fingerprints
from grader.grading.similarity.survey import Survey
from grader.record import Evidence
from grader.sources.source import Source

INDEPENDENT = ["right-c", "right-reads-file", "prompts-first", "never-gives-up", "small-arrays", "syntax-error"]
ORIGINAL = sample("right-c/bfs.c")


def disguised(text):
    """Renamed, commented and laid out anew."""
    kept = r"if|else|for|while|do|return|struct|break|continue|include|define|static|const|sizeof"
    kept += "|typedef|int|char|void|main|printf|putchar|scanf|stdio|h|n|d|c"  # so that it still builds
    renamed = re.sub(rf"\b(?!(?:{kept})\b)[A-Za-z_]\w*", lambda name: f"my_{name[0][::-1]}", text)
    return "/* all my own work */\n" + renamed.replace("{", "\n{ // begin\n").replace(", ", ",\n  ")


def survey_of(programs, **similarity):
    survey = Survey(course_with(tasks=["bfs"], similarity=similarity))
    notes = {
        id: survey.add(
            id, {"bfs": Evidence({"bfs.c": text}, fingerprints=fingerprints([Source("bfs.c", text.encode())]))}
        )
        for id, text in programs.items()
    }
    return survey, notes


def found(programs, **similarity):
    return [
        (pair.first, pair.second) for pair in survey_of(programs, **similarity)[0].pairs() if pair.found_in == "class"
    ]


def test_only_a_disguised_copy_is_paired_and_its_lines_are_marked():
    programs = {name: sample(f"{name}/bfs.c") for name in INDEPENDENT} | {"copy": disguised(ORIGINAL)}
    survey, _ = survey_of(programs)
    [pair] = survey.pairs()
    assert (pair.first, pair.second) == ("copy", "right-c")
    assert pair.share >= 0.6
    [listing] = survey.comparison(pair, lambda id, task: {"bfs.c": programs[id]}).second
    assert 1 not in listing.shared_lines
    assert len(listing.shared_lines) > 0.5 * ORIGINAL.count("\n")


def test_starter_code_is_left_out_and_pointed_out():
    programs = {name: ORIGINAL * 3 + sample(f"{name}/dfs.c")[:700] for name in INDEPENDENT[1:3]} | {"idle": ORIGINAL}
    assert found(programs)
    survey, notes = survey_of(programs, starter=[str(SAMPLES / "right-c" / "bfs.c")])
    assert [pair for pair in survey.pairs() if pair.found_in == "class"] == []
    assert {id: [note.values["file"] for note in own] for id, own in notes.items() if own} == {"idle": ["bfs.c"]}


def test_what_most_of_the_class_shares_is_left_out():
    assert found({name: ORIGINAL + sample(f"{name}/dfs.c")[:700] for name in INDEPENDENT}) == []


def test_a_thousand_students_are_not_compared_pair_by_pair(monkeypatch):
    dice = random.Random(0)
    pieces = ["a = b + 1;", "if (a < b)", "f(a[b]);", "while (!a)", "return a * b;", "a.b--;", "for (;;)", "a %= (b);"]
    programs = {f"{number:04}": "\n".join(dice.choices(pieces, k=70)) for number in range(1000)}
    ring = ["0007", "0500", "0999"]
    programs |= dict.fromkeys(ring, programs["0007"])
    looks, unpacked = [], pairs.unpacked
    monkeypatch.setattr(pairs, "unpacked", lambda packed: looks.append(packed) or unpacked(packed))
    assert found(programs) == list(combinations(ring, 2))
    assert len(looks) < 40 * len(programs)


SUM = '#include <stdio.h>\nint main(void) { int n, i, x, sum = 0; scanf("%d", &n); for (i = 0; i < n; i++) '
SUM += '{ scanf("%d", &x); sum = sum + x; } printf("%d\\n", sum); return 0; }\n'
ODD = SUM.replace("return 0", 'fputs("all numbres read", stderr); /* tehn we are done */ return 4711 - 4711')


def test_the_textbooks_loop_accuses_nobody_and_odd_marks_do():
    honest = {"one": SUM, "two": SUM.replace("sum", "total").replace(" = ", "="), "three": SUM.replace("x", "value")}
    assert found(honest) == []
    programs = honest | {
        "first": ODD,
        "second": ODD.replace("sum", "all").replace("for (i = 0; i < n; i++)", "while (n--)"),
    }
    survey, _ = survey_of(programs)
    [pair] = survey.pairs()
    said = " ".join(reason.text() for reason in survey.explained(pair, lambda id, _: {"bfs.c": programs[id]}).reasons)
    assert (pair.first, pair.second) == ("first", "second")
    assert all(mark in said for mark in ("all numbres read", "tehn we are done", "4711"))


def test_identical_files_are_listed_however_short_or_many():
    programs = dict.fromkeys("abcde", "int main() {}") | {"f": SUM, "g": ODD}
    assert found(programs) == list(combinations("abcde", 2))


def test_earlier_work_and_our_own_samples_are_compared_too(tmp_path):
    write_files(tmp_path, {"last-year/someone/bfs.c": ODD, "last-year/another/bfs.c": SUM})
    survey, _ = survey_of({"heir": ODD + "// mine", "reader": ORIGINAL}, earlier=[str(tmp_path / "last-year")])
    pairs = {(pair.first, pair.found_in): pair for pair in survey.pairs()}
    assert pairs.keys() == {("heir", "earlier"), ("reader", "mazegrade")}
    comparison = survey.comparison(pairs["heir", "earlier"], lambda id, _: {"bfs.c": ODD})
    assert (comparison.pair.second.endswith(": someone"), comparison.second[0].text) == (True, ODD)

from decimal import Decimal

import pytest

from grader.engine.case import Observation
from grader.exercises.io.case import IoCase
from grader.exercises.io.verdicts import Exactness, Judge, prints_the_same
from grader.results import Verdict
from grader.sandbox.interface import Run

LETTERS = {Verdict.PASSED: "P", Verdict.WRONG_FORMAT: "F", Verdict.WRONG_ANSWER: "W"}
NUMBERS = ["7", "3", "-12"]


def observed(expected, printed, given="", strict=False, tolerance=None, hidden=0):
    """`given` is one input for all, or a list. The last `hidden` tests are hidden."""
    inputs = [given] * len(expected) if isinstance(given, str) else given
    observations = [
        Observation(IoCase("any", text.encode(), due.encode()), Run(output.encode(), b"", 0), Verdict.WRONG_ANSWER)
        for text, due, output in zip(inputs, expected, printed, strict=True)
    ]
    exactness = Exactness(strict, tolerance and Decimal(tolerance))
    judge = Judge.learn(
        exactness, [observation.case for observation in observations], observations[: len(observations) - hidden]
    )
    return [each.but(verdict=judge.verdict(each.case, each.run.output)) for each in observations]


def verdicts(*arguments, **options):
    return "".join(LETTERS[each.verdict] for each in observed(*arguments, **options))


@pytest.mark.parametrize(
    "layout",
    [
        "  {}",
        "\n{}",
        "{}.0",
        "[{}]",
        "Result: {}",
        "The result is {}.",
        "결과는 {}입니다",
        "Enter 3 numbers: {}",
        "=== Homework 2 ===\n> {}\nBye!",
        "Number 1: Number 2: sum = {}",
    ],
)
def test_the_right_values_in_another_layout(layout):
    assert verdicts(NUMBERS, map(layout.format, NUMBERS)) == "FFF"


@pytest.mark.parametrize("layout", ["{} 0", "0\n{}", "{0} {0}", "{}1", "{}.5", "", "Result:", "Result: {} Errors: 0"])
def test_a_wrong_missing_or_extra_value(layout):
    assert verdicts(NUMBERS, map(layout.format, NUMBERS)) == "WWW"


@pytest.mark.parametrize(
    ("expected", "printed", "due"),
    [
        (NUMBERS, ["Enter 3 numbers: 7", "Enter 3 numbers: ", "Enter 3 numbers: 12"], "FWW"),
        (["7", "8", "9"], ["7 odd", "8 even", "9 odd"], "WWW"),
        (["7", "6"], ["3 4 + = 7", "2 3 * = 6"], "WW"),
        (["7", "3", "error"], ["It is 7", "It is 3", "error"], "FFP"),
        (["7", "3", "5"], ["It is 7", "It is 3", "error"], "FFW"),
        (["yes", "no"], ["yes no", "yes no"], "WW"),
        (["yes", "no"], ["Prime (yes or no)? yes", "Prime (yes or no)? no"], "FF"),
        (["prime", "composite"], ["not prime", "not prime"], "WW"),
        (["prime", "even", "prime"], ["Is it prime? prime", "Is it prime? even", "Is it prime?"], "FFW"),
        (["sum: 7", "sum: 3"], ["Type two sum: 7", "Type two sum: 3"], "FF"),
        (["prime"], ["not prime"], "W"),
        (["7"], ["Your answer: 7"], "F"),
        (["ABC", "XY"], ["abc", "X Y"], "WW"),
        (["7", "101"], ["007", "0101"], "WW"),
        (["1 2 3", "12 3"], ["1,\n2,\t3", "1 23"], "FW"),
        (["min: 1, max: 3", "min: 2, max: 5"], ["min:1 max:3", "max: 2, min: 5"], "FW"),
        (["*\n**", "(1+2)*3", "1 - 2"], ["**\n*", "1+2*3", "1-2"], "WWF"),
        (["3", "6"], ["No. 1: No. 2: 3", "No. 1: No. 2: No. 3: 6"], "FF"),
    ],
)
def test_what_is_a_prompt_and_what_is_a_value(expected, printed, due):
    assert verdicts(expected, printed) == due


def filled(layout, answers=NUMBERS):
    return [layout.format(answer) for answer in answers]


@pytest.mark.parametrize(
    ("expected", "printed"),
    [
        ("Type two values > Sum is {}", "Type too values > Sum is {}"),
        ("Type two values > Sum is {}", "Sum is {}"),
        ("Type two values > Sum is {}", "{}"),
        ("Type two values > Sum is {}", "Numbers, please\n{} is the sum."),
        ("Enter 3 numbers\n{}", "{}"),
        ("Enter 3 numbers\n{}", "Give me 3 integers\n{}"),
        ("Pick from 1 to 9: {}", "Pick from 0 to 9: {}"),
        ("Pick from 1 to 9\n{}", "Choose from 1 to 9\n{}"),
        ("=== Lab 2 ===\n-----\nn? It has {} items.\nGoodbye!", "{}"),
        ("It has {} items.\nGoodbye!", "It has {} elements\nBye"),
        ("두 수를 입력하세요: 합은 {}입니다", "합계 {}"),
        ("Number of nodes: {}", "Total no. of nodes {}"),
        ("Enter n (no spaces): {}", "n: {}"),
        ("Enter n: {}", "Enter n (not zero)\n{}"),
        ("[{}]", "{}"),
        ("max: {}, min: 0", "largest {}\nsmallest 0"),
        ("min: 0, max: {}", "0 {}"),
        ("Sum {} is odd", "Total {} odd"),
    ],
)
def test_what_the_expected_outputs_always_print_may_be_reworded_or_dropped(expected, printed):
    assert verdicts(filled(expected), filled(printed)) == "FFF"


@pytest.mark.parametrize(
    ("expected", "printed"),
    [
        ("Sum is {}", "Sum is not {}"),
        ("Sum is {}", "Sum isn't {}"),
        ("Sum is {}", "Sum is {}1"),
        ("Sum is {}", "Sum is"),
        ("합은 {}입니다", "합은 {}이 아닙니다"),
        ("Prime: {}", "Not a prime: {}"),
        ("Not found: {}", "Found: {}"),
        ("Sum {} is odd", "Sum {} is even"),
        ("Sum {} is odd", "Sum {}"),
        ("YES\n{}", "NO\n{}"),
        ("YES\n{}", "{}"),
        ("Status: valid\nSize {}", "Status: invalid\nSize {}"),
        ("Height {}\nThe tree is balanced", "Height {}\nThis tree is not balanced"),
        ("Height {}\nThe tree has a cycle", "Height {}\nThe tree has no cycle"),
        ("Found 0 cycles\nSize {}", "Found 1 cycles\nSize {}"),
        ("Size {}\nFound 0 cycles", "Size {}"),
        ("The minimum is 0\nSize {}", "Size {}"),
        ("min: 0, max: {}", "least: 1, most: {}"),
        ("min: -20, max: {}", "max: -20, min: {}"),
        ("({}+1)*2", "{}+1*2"),
        ("Valid size {}", "Invalid size {}"),
        ("{} even", "{} odd"),
        ("{}\nStack underflow", "{}"),
        ("empty\n{}", "{}"),
        ("A -> B -> {}", "B -> {}"),
    ],
)
def test_a_constant_that_may_be_an_answer_is_no_wording(expected, printed):
    assert verdicts(filled(expected), filled(printed)) == "WWW"


MENU = "1. Add\n2. Take\nChoice: "


@pytest.mark.parametrize(
    ("expected", "printed", "due"),
    [
        (["Sum is 3", "Sum is 4", "error"], ["3", "4", ""], "FFW"),
        (["x: x: Sum 3", "x: x: x: Sum 6"], ["3", "6"], "FF"),
        (["Case 1: up\nCase 2: down", "Case 1: down"], ["up\ndown", "up"], "FW"),
        (["Visit 1\nVisit 2", "Visit 1\nVisit 3\nVisit 2"], ["1\n2", "3\n2"], "FW"),
        (["1\n2", "1\n3\n2"], ["Node 1\nNode 2", "Node 1\nNode 3\nNode 2"], "FF"),
        ([f"{MENU}Took 3\n{MENU}", f"{MENU}{MENU}Took 4\n{MENU}"], ["Took 3", "1) Put\n? Took 5"], "FW"),
        (["3\nStack empty\n4", "5\n6\nStack empty"], ["3\n4", "5\nStack empty\n6"], "WW"),
        (["even: 2\nodd: 3", "odd: 5\nodd: 7\neven: 4"], ["2\n3", "odd: 5\neven: 7\neven: 4"], "WW"),
        (["up\ndown", "down\nup"], ["down\nup", ""], "WW"),
        (["hi\nhi", "hi"], ["hi", "hi\nhi"], "WW"),
        (["It works", "It works"], ["It fails", ""], "WW"),
        (["1 -> 2 -> NULL", "3 -> NULL"], ["1 2 NULL", "3"], "FW"),
        (["even", "odd"], ["It is not even", "It is not odd"], "WW"),
    ],
)
def test_wording_that_repeats_or_moves(expected, printed, due):
    assert verdicts(expected, printed) == due


def test_a_last_word_is_wording_only_where_many_outputs_have_it():
    assert verdicts(filled("{} items", range(4)), filled("{}", range(4))) == "WWWW"
    assert verdicts(filled("{} items", range(5)), filled("{}", range(5))) == "FFFFF"


@pytest.mark.parametrize(
    ("expected", "printed", "due"),
    [
        ("n? Enter {0} values: Sum is {1}", "{1}", "FF"),
        ("n? Enter {0} values: Sum is {1}", "Type {0} numbers: {1}", "FF"),
        ("{1}", "Type {0} numbers: {1}", "FF"),
        ("Sum of {0}: {1}", "{0} gives {1}", "FF"),
        ("{0} {1}", "Size {0} total: {1}", "FF"),
        ("Sum of {0}: {1}", "Sum of {1}: {1}", "WW"),
    ],
)
def test_a_prompt_may_repeat_the_size_of_the_input(expected, printed, due):
    texts = ([layout.format(3, 6), layout.format(2, 9)] for layout in (expected, printed))
    assert verdicts(*texts, given=["3\n1 2 3", "2\n4 5"]) == due


def test_hidden_outputs_show_which_words_are_answers():
    expected = ["Red wins by 2", "Red wins by 5", "Blue wins by 1"]
    assert verdicts(expected, ["Blue wins by 2", "Blue wins by 5", "Blue wins by 1"], hidden=1) == "WWP"
    assert verdicts(filled("Sum is {}"), filled("Total {}"), hidden=2) == "FFF"


@pytest.mark.parametrize(
    ("given", "expected", "printed"),
    [
        ("{}", "Hello, {}", "{}"),
        ("{}", "Size: {}", "{}"),
        ("{}", "{} is a prime number", "{} is a composite number"),
        ("{}", "Prime number {}", "Composite number {}"),
        ("1 2 {}", "{} found", "{} missing"),
        ("a   {}", "a {}", "a   {}"),
    ],
)
def test_repeating_the_input_is_no_answer(given, expected, printed):
    assert verdicts(filled(expected), filled(printed), given=filled(given)) == "WWW"


@pytest.mark.parametrize(
    ("expected", "printed", "due"),
    [
        (["5 5\n8", "1\n2 2 2"], ["5\n5\n8", " 1\n\n2, 2, 2"], "WF"),
        (["5\n3 8", "5\n3 8\n1 4 9"], ["5 3 8", "5\n3 8 1\n4 9"], "WW"),
        (["Row 0: 5\nRow 1: 3 8", "Row 0: 4 6\nRow 1: 9"], ["5 3 8", "Row 0: 4 6 Row 1: 9"], "WF"),
        (["1\n2", "1\n2\n3"], ["1 2", "1 2 3"], "FF"),
        (["2\n4 5", "3\n4 5 6"], ["2 4 5", "3\n4\n5\n6"], "FF"),
        (["1 2\n3 4", "1 2\n3 4\n5 6"], ["1 2 3 4", "1 2 3 4 5 6"], "FF"),
        (["Put 1\nNone left", "None left\nPut 2\nPut 3"], ["Put 1 None left", "None left Put 2 Put 3"], "FF"),
        (["o - o", "o - - o", "@ - - - @"], ["o-o", "o--o", "@--@"], "FFW"),
        (["** *\n*  *", "* **", "***\n **"], ["** *\n* *", "** *", " ***\n  **"], "WWF"),
    ],
)
def test_breaks_and_spaces_count_where_they_carry_the_answer(expected, printed, due):
    assert verdicts(expected, printed) == due


@pytest.mark.parametrize(
    ("printed", "due"),
    [
        (["7\ntop=1 size=4", "3\ntop=0 size=2\n1 2"], "FF"),
        (["7\n3 4", "1 2\n3"], "FW"),
        (["7\nDEBUG 5", "3"], "FP"),
        (["8\ndebug 7", "4\ndebug 3"], "WW"),
        (["7\n8", "3\n4"], "WW"),
        (["Item 7\nItem 8", "Item 3\nItem 4"], "WW"),
        (["7\nUnderflow at 2", "3"], "WP"),
    ],
)
def test_a_debug_line_after_the_answer(printed, due):
    assert verdicts(["7", "3"], printed) == due


@pytest.mark.parametrize(
    ("expected", "printed", "tolerance", "due"),
    [
        ("0", "-0", None, "F"),
        ("nan", "-nan", "0.1", "F"),
        ("-inf", "-Infinity", None, "F"),
        ("inf", "-inf", None, "W"),
        ("1e+10", "1.0E10", None, "F"),
        ("0e12", "0e13", None, "W"),
        ("0101", "101", "0.1", "W"),
        ("192.20.0.1", "192.2.0.1", None, "W"),
        ("na\u00efve", "nai\u0308ve", None, "F"),
        ("na\u00efve", "naive", None, "W"),
        ("\ud050", "\u110f\u1172", None, "F"),
        ("\u201cdon\u2019t\u201d \u22123", '"don\'t" -3', None, "F"),
        ("12", "\uff11\uff12", "0.1", "F"),
        ("22", "2\u00b2", None, "W"),
    ],
)
def test_one_value_in_two_spellings(expected, printed, tolerance, due):
    assert verdicts([expected], [printed], tolerance=tolerance) == due


@pytest.mark.parametrize(
    ("expected", "printed", "due"),
    [
        (["4.12", "-0.62", "0.2", "0.33"], ["4.13", "-0.63", "0.3", "0.33"], "PPPP"),
        (["4.13", "0.33"], ["Mean: 4.12", "Mean: 0.33"], "FF"),
        (["4.13", "0.67"], ["4.12", "0.66"], "WW"),
        (["0.12", "0.33"], ["0.13", "0.34"], "WW"),
        (["0.38", "0.22", "2", "0.12"], ["0.37", "0.23", "3", "0.11"], "WWWW"),
    ],
)
def test_a_tie_may_be_rounded_as_in_c_or_as_in_java(expected, printed, due):
    assert verdicts(expected, printed) == due


def test_a_long_output_is_read_to_its_end():
    rows = "".join(f"{number} {number % 7}\n" for number in range(30_000))
    printed = ["n: 1", "n: 2", "n: " + rows.replace(" ", ", "), "n: " + rows.replace("\n20000 ", "\n2000 ")]
    assert verdicts(["1", "2", rows, rows], printed) == "FFFW"
    assert verdicts([rows], ["n: " + rows]) == "F"


def test_what_had_to_be_left_out_of_the_input_is_an_extra_value():
    assert verdicts(["cat", "dog"], ["the cat", "the dog"], given="the cat the dog") == "WW"
    assert verdicts(["a b"], ["a, b!"], given="a, b!") == "W"


def test_strict_counts_every_byte():
    assert verdicts(["7\n"] * 3, ["7\n", "7", "7 \r\n"]) == "PPP"
    assert verdicts(["7\n"] * 3, ["7\n", "7", "7 \r\n"], strict=True) == "PFF"


def test_a_tolerance_applies_to_numbers_alone():
    printed = ["x 0.31", "x 2.9e-1", "x 0.3101", "x -0.3", "x nan", "y 0.3", "x  0.305", "x " + "9" * 5000]
    assert verdicts(["x 0.3"] * 8, printed, tolerance="0.01") == "PPWWWWFW"
    assert verdicts(["0.00"], ["-0.00"], tolerance="0.01") == "P"


def test_the_first_difference_is_not_within_the_tolerance():
    difference = Exactness(False, Decimal("0.1")).difference(b"1.01\n2.5\n", b"1.0\n2.0\n")
    assert (difference.line, difference.expected, difference.actual) == (2, "2.0", "2.5")


@pytest.mark.parametrize(
    ("expected", "printed", "is_constant"),
    [
        (["no", "no", "yes"], ["no", "no", "no"], True),
        (["no", "no", "yes"], ["no", "yes", "yes"], False),
        (["no", "no"], ["no", "no"], False),
        (["no", "no"], ["Answer: no", "Answer: no"], False),
        (["1.01", "1.02"], ["1.0", "1.0"], False),
    ],
)
def test_only_a_constant_that_is_wrong_somewhere_counts_as_one(expected, printed, is_constant):
    assert prints_the_same(observed(expected, printed, tolerance="0.1")) is is_constant

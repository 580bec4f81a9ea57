"""A task's findings as lines of plain text, for every format that shows them."""

from grader.record import Drawing
from grader.results import CaseResult, Difference, Excerpt, RuleFinding, Suspect, TaskResult, Verdict
from grader.support.messages import Message, message, say
from grader.support.sheets import number
from grader.support.text import one_line, visible

DRAWN_ROWS, DRAWN_COLS = 11, 17


def first_failure(task: TaskResult, *, with_hidden: bool = False) -> CaseResult | None:
    """The failure to look at first: a public one, one with a known line, the gravest kind, the earliest."""
    failures = [case for case in task.cases if case.verdict is not Verdict.PASSED and (with_hidden or not case.hidden)]
    mild = {Verdict.OTHER_ORDER: 1, Verdict.WRONG_FORMAT: 2, Verdict.NOT_RUN: 3}
    return min(failures, key=lambda case: (case.hidden, not case.site, mild.get(case.verdict, 0)), default=None)


def case_sentences(case: CaseResult, language: str) -> list[str]:
    """Why the run ended, where in the source, and the first wrong step, as far as each is known."""
    sentences = [case.reason.text(language)] if case.reason else []
    if case.site:
        sentences.append(f"{case.site.file}:{case.site.line}: {case.site.cause}")
        sentences += [case.site.meaning.text(language)] if case.site.meaning else []
    if case.wrong_step:
        sentences.append(case.wrong_step.message.text(language))
    return list(map(one_line, sentences))


def rule_title(finding: RuleFinding, language: str) -> str:
    state = say(language, f"rules.{finding.state}")
    return f"{state}: {say(language, f'rule.{finding.rule}')} ({finding.rule})"


def rule_sentences(finding: RuleFinding) -> list[Message]:
    """Gives the evidence, and what it costs. Nothing is said of that if the points were lost already."""
    sentences = [finding.evidence] if finding.evidence else []
    if finding.points_lost:
        sentences.append(message("rules.costs", points=number(finding.points_lost)))
    elif finding.state == "broken" and not finding.share:
        sentences.append(message("rules.costs-nothing"))
    return sentences


def rule_evidence(finding: RuleFinding, language: str) -> str:
    return " ".join(sentence.text(language) for sentence in rule_sentences(finding))


def rule_line(finding: RuleFinding, language: str) -> str:
    place = f"{finding.file}:{finding.line}"
    return one_line(f"{rule_title(finding, language)}. {place}: {rule_evidence(finding, language)}")


def suspects_heading(suspects: list[Suspect], language: str) -> str:
    return say(language, "suspect.one" if len(suspects) == 1 else "suspect.several")


def suspect_lines(suspects: list[Suspect], language: str) -> list[str]:
    places = [one_line(f"  {each.file}:{each.line}: {say(language, f'suspect.{each.kind}')}") for each in suspects]
    return [suspects_heading(suspects, language), *places] if places else []


def input_lines(given: Excerpt, language: str) -> list[str]:
    lines = given.text.removesuffix("\n").split("\n") if given.text else [say(language, "report.input-empty")]
    if given.is_cut:
        lines.append(say(language, "report.input-cut"))
    return [say(language, "report.input"), *(f"  {one_line(line)}" for line in lines)]


def difference_lines(difference: Difference, language: str) -> list[str]:
    def shown(line: str | None) -> str:
        return say(language, "report.no-line") if line is None else visible(line) or say(language, "report.empty-line")

    return [
        say(language, "report.differs", line=difference.line, column=difference.column),
        f"  {say(language, 'report.expected')} {shown(difference.expected)}",
        f"  {say(language, 'report.printed')} {shown(difference.actual)}",
    ]


def drawing_lines(
    maze: Drawing, marked: tuple[int, int] | None, origin: int, most: tuple[int, int] = (DRAWN_ROWS, DRAWN_COLS)
) -> list[str]:
    """The maze with its row and column numbers and one cell in brackets. Of a large one, the part around it."""
    centre = marked or maze.entrance
    rows = _window(centre[0], len(maze.grid), most[0])
    cols = _window(centre[1], len(maze.grid[0]), most[1])
    ends = dict(zip((maze.entrance, maze.exit), maze.ends, strict=True))
    width = max(map(len, maze.ends))

    def cell(row: int, col: int) -> str:
        symbol = ends.get((row, col), "#" if maze.grid[row][col] == "1" else ".").rjust(width)
        return f"[{symbol}]" if (row, col) == marked else f" {symbol} "

    lines = ["   " + "".join(f"{col + origin:{width + 1}} " for col in cols)]
    lines += [f"{row + origin:2} " + "".join(cell(row, col) for col in cols) for row in rows]
    return [line.rstrip() for line in lines]


def _window(centre: int, size: int, most: int) -> range:
    start = max(0, min(centre - most // 2, size - most))
    return range(start, min(size, start + most))

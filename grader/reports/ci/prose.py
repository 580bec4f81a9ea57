"""Findings as plain paragraphs for a student. Hidden mazes are only counted."""

from grader.reports.findings import case_sentences, difference_lines, input_lines, rule_line, suspect_lines
from grader.results import CaseResult, Student, TaskResult
from grader.support.messages import say
from grader.support.text import printable


def about_case(case: CaseResult, language: str) -> str:
    lines = [f"{case.name}: {say(language, f'verdict.{case.verdict}')}", *case_sentences(case, language)]
    lines += input_lines(case.input, language) if case.input else []
    return "\n".join(lines + (difference_lines(case.difference, language) if case.difference else []))


def about_task(task: TaskResult, language: str) -> str:
    sentences = [each for mistake in task.mistakes for each in (mistake.explanation, mistake.detail) if each]
    lines = [each.text(language) for each in sentences + task.notes]
    lines += [rule_line(each, language) for each in task.broken_rules]
    lines += suspect_lines(task.suspects, language)
    return printable("\n".join([*lines, task.build_log])).strip()


def why_no_score(student: Student, language: str) -> str:
    return printable("\n".join([say(language, "check.no-score"), *(each.text(language) for each in student.reasons)]))

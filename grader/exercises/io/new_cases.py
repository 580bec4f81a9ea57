"""Makes new tests for a folder of tests, on which the solution runs cleanly."""

from collections.abc import Sequence
from dataclasses import replace

from grader.engine.store import digest
from grader.exercises.io.case import IoCase
from grader.exercises.io.runner import IoRunner
from grader.exercises.io.variants import variants
from grader.languages.attempt import BuildMode
from grader.support.dice import Dice

_SAMPLE_BYTES, _MOST_SAMPLES, _MOST_CASES = 400, 12, 150
_TIME_SHARE = 0.25


def new_cases(cases: Sequence[IoCase], solution: IoRunner) -> list[IoCase]:
    """Gives them from the smallest up. Each is hidden, and in the group of the test that it was made from."""
    plain = [case for case in cases if case.input.strip() and case.errors is None and not case.status]
    samples = sorted((case for case in plain if len(case.input) <= _SAMPLE_BYTES), key=lambda case: case.size)
    texts = [case.input.decode() for case in samples]
    made: dict[tuple[bytes, tuple[str, ...]], IoCase] = {}
    for sample, text in list(zip(samples, texts, strict=True))[:_MOST_SAMPLES]:
        for changed in map(str.encode, variants(text, texts, Dice("variants", sample.name))):
            folder = "" if sample.group == "main" else f"{sample.group}/"
            name = f"hidden/{folder}proposed-{digest(changed)[:6]}"
            made.setdefault((changed, sample.arguments), replace(sample, name=name, input=changed, answer=None))
    known = {(case.input.strip(), case.arguments) for case in cases}
    fresh = [case for case in made.values() if (case.input.strip(), case.arguments) not in known]
    fresh = sorted(fresh, key=lambda case: case.name.rpartition("-")[2])[:_MOST_CASES]
    return sorted(_answered(fresh, solution), key=lambda case: (len(case.input), case.name))


def _answered(cases: list[IoCase], solution: IoRunner) -> list[IoCase]:
    """Keeps those on which the solution says the same in both its builds, with no complaint."""
    runner = replace(solution, time_share=_TIME_SHARE)
    checked = runner.built_as(BuildMode.CHECK) if runner.executable.language.sanitizes else None
    kept = []
    for one, other in zip(runner.observe(cases), (checked or runner).observe(cases), strict=True):
        is_clean = one.finished and other.finished and not (one.run.errors or other.run.errors)
        if is_clean and one.run.output == other.run.output and one.run.output.strip():
            kept.append(replace(one.case, answer=one.run.output))
    return kept

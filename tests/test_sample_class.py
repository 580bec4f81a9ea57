from pathlib import Path

import pytest
from helpers import HABITS, SAMPLES, course_with, expected_of_samples, grade_files

from grader.grading.similarity.features import fingerprints
from grader.grading.similarity.survey import Survey
from grader.lms.download.folders import read_folder
from grader.record import Evidence
from grader.sources.loading import read_source

EXPECTED = expected_of_samples()


def test_every_sample_student_states_its_score():
    assert set(EXPECTED) == {folder for parent in (SAMPLES, HABITS) for folder in parent.iterdir() if folder.is_dir()}


@pytest.mark.parametrize("folder", EXPECTED, ids=lambda folder: folder.name)
def test_a_sample_student_gets_its_score(each_sandbox, folder):
    student = grade_files(each_sandbox, read_folder(folder).sources, hidden=True)
    named = {task: result.diagnosis for task, result in student.tasks.items() if result.diagnosis}
    assert {"score": student.score, **named} == EXPECTED[folder]


def test_the_only_similar_pair_is_the_planted_one():
    survey = Survey(course_with())
    for folder in filter(Path.is_dir, SAMPLES.iterdir()):
        sources = {file.stem.lower(): read_source(file.name, file.read_bytes(), "cp949") for file in folder.iterdir()}
        survey.add(folder.name, {task: Evidence(fingerprints=fingerprints([each])) for task, each in sources.items()})
    assert [(pair.first, pair.second) for pair in survey.pairs()] == [("renamed-copy", "right-python")]

"""The release of each language's tools: as much of a version as decides which programs build and how they run."""

import re

from grader.languages.c_family.compilers import Compiler

IMAGE_RELEASES = {"c": "14", "cpp": "14", "java": "21", "python": "3.13"}  # what the Dockerfile installs


def release(language: str, version_line: str) -> str:
    """Such as `14` for gcc, `21` for Java and `3.13` for Python."""
    if language in ("c", "cpp"):
        return str(Compiler.of(version_line).version)
    found = re.search(r"(?:1\.)?(\d+)" if language == "java" else r"(\d+\.\d+)", version_line)  # Java 8 is 1.8
    return found[1] if found else ""

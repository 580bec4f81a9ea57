"""Each language's dialect, and the reading of an interface in whichever language it is."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.exercises.structure.dialects import c_reading, java, python
from grader.exercises.structure.dialects.c_family import CFamily
from grader.exercises.structure.dialects.dialect import Dialect
from grader.exercises.structure.interface import MOST_INPUTS, Interface
from grader.sources.languages import CPP, JAVA, PYTHON, C
from grader.sources.source import Source

DIALECTS: dict[str, Dialect] = {
    C.name: CFamily(),
    CPP.name: CFamily(),
    JAVA.name: java.Java(),
    PYTHON.name: python.Python(),
}
_CLASSES = {CPP.name: c_reading.classes_in, JAVA.name: java.classes_in, PYTHON.name: python.classes_in}


def classes_in(source: Source) -> list[str]:
    """Gives the classes that could be the structure, the likeliest first."""
    return _CLASSES[source.language.name](source) if source.language.name in _CLASSES else []


def interface_of_class(name: str, sources: Sequence[Source]) -> Interface | None:
    for source in sources:
        if source.language is JAVA:
            found = java.read_class(source, name)
        elif source.language is PYTHON:
            found = python.read_class(source, name)
        else:
            found = c_reading.read_class(source, name, sources)
        if found:
            return _callable(found)
    return None


def interface_of_header(header: Source, sources: Sequence[Source]) -> Interface:
    """Reads the header's class, or else its functions. `sources` are the solution's."""
    for name in classes_in(header)[:1]:
        if found := interface_of_class(name, [header, *sources]):
            return replace(found, header=header.path.rpartition("/")[2])
    is_cpp = any(source.language is CPP and not source.is_header for source in sources)
    return _callable(c_reading.read_header(header, sources, CPP.name if is_cpp else C.name))


def _callable(interface: Interface) -> Interface:
    kept = tuple(operation for operation in interface.operations if len(operation.inputs) <= MOST_INPUTS)
    lost = {operation.name: "untested.types" for operation in interface.operations if operation not in kept}
    return replace(interface, operations=kept, untested=interface.untested | lost)

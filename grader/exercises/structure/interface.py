"""A structure's operations, as its header or its class declares them."""

import re
from typing import Literal

from msgspec import Struct, structs

# `token` is a `void *`, `maybe` is a pointer to a value or an optional one, and `pointer` is only null or not.
# A `node` is a pointer to a struct, of which one field counts.
TypeKind = Literal[
    "void", "bool", "int", "float", "char", "string", "struct", "token", "maybe", "node", "pointer", "list", "any"
]
Passing = Literal["value", "address", "out", "array", "handle"]
Role = Literal["make", "call", "destroy"]

Call = tuple[int, ...]  # the operation's number, and a number for each value that goes in
Calls = tuple[Call, ...]

MOST_INPUTS, VALUES = 3, 4096  # each value is made from a number below `VALUES`
SECOND = 10_000  # added to an operation's number, for a call on a second structure
_INDEX = re.compile(r"[ijk]|idx|pos|loc(ation)?|.*(index|position|offset)", re.I)


class Type(Struct, frozen=True):
    """The one field of a `maybe`, a `node` or a `list` is its item."""

    kind: TypeKind
    spelling: str = ""
    fields: tuple[tuple[str, "Type"], ...] = ()

    def shown(self, number: int) -> str:
        """Gives the value that is made from a number, as a result shows it."""
        if self.kind == "struct":
            return "{" + ", ".join(kind.shown(number + place) for place, (_, kind) in enumerate(self.fields)) + "}"
        forms = {
            "bool": "true" if number % 2 else "false",
            "float": f"{number}.5",
            "char": f"'{chr(ord('a') + number % 26)}'",
            "string": f'"k{number}"',
        }
        return forms.get(self.kind, str(number))


VOID = Type("void")


class Parameter(Struct, frozen=True):
    name: str
    type: Type
    passing: Passing = "value"
    prefix: str = ""  # `&` or `*`, before the handle or a variable for a result
    works_as_index: bool = False  # the solution has shown so, though its name does not

    @property
    def is_index(self) -> bool:
        is_named_so = self.type.kind in ("int", "any") and self.name != "k" and bool(_INDEX.fullmatch(self.name))
        return is_named_so or self.works_as_index


class Operation(Struct, frozen=True):
    name: str
    declaration: str
    parameters: tuple[Parameter, ...] = ()
    returns: Type = VOID
    role: Role = "call"
    gives_handle: bool = False  # what it returns is the structure from then on
    is_property: bool = False
    is_in_any_order: bool = False
    may_raise: bool = False  # the solution throws an exception from it on purpose
    is_on_second: bool = False

    @property
    def inputs(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.passing in ("value", "address")]

    @property
    def answers(self) -> bool:
        return self.returns.kind != "void" or any(each.passing in ("out", "array") for each in self.parameters)


class Interface(Struct, frozen=True):
    """`name` is the class, or else the header's stem. `untested` says why each other operation cannot be called."""

    language: str
    name: str
    operations: tuple[Operation, ...]
    untested: dict[str, str] = {}  # the id of a phrase
    is_class: bool = True
    handle: str = ""  # in C and C++, the type of the variable that holds the structure; empty if that is global
    start: str = "0"  # the first value of a handle that is a number
    header: str = ""  # the name of the course's file that declares it
    heading: str = ""  # what stands before the class or after its name, such as the parameters of a template

    def called(self, number: int | str) -> Operation:
        """Gives a call's operation, by its number."""
        is_on_second, place = divmod(int(number), SECOND)
        return structs.replace(self.operations[place], is_on_second=True) if is_on_second else self.operations[place]

    @property
    def maker(self) -> int | None:
        return next((number for number, each in enumerate(self.operations) if each.role == "make"), None)

    @property
    def is_global(self) -> bool:
        """Whether one sequence leaves something behind for the next."""
        return not self.is_class and (self.handle in ("", "int"))


def on_second(calls: Calls) -> Calls:
    return tuple((SECOND + number, *values) for number, *values in calls)


def on_first(calls: Calls) -> Calls:
    """Leaves out the calls on a second structure."""
    return tuple(call for call in calls if call[0] < SECOND)

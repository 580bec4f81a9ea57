"""All that the solution has shown, as it is stored and as students get it."""

from functools import cached_property

import msgspec
from msgspec import Struct

from grader.exercises.structure.calling import CallsCase
from grader.exercises.structure.contract import Contract
from grader.exercises.structure.growth import Curve
from grader.exercises.structure.interface import Calls
from grader.support.errors import InputError


class StoredCase(Struct, frozen=True, array_like=True):
    name: str
    group: str
    hidden: bool
    sequences: list[Calls]
    due: list[list[str]]
    judged: tuple[int, ...]


class Answers(Struct, frozen=True, dict=True):
    contract: Contract
    stored: list[StoredCase]
    curves: dict[str, Curve]
    format: int = 1

    @classmethod
    def of(cls, contract: Contract, cases: list[CallsCase], curves: dict[str, Curve]) -> "Answers":
        return cls(contract, msgspec.convert(cases, list[StoredCase], from_attributes=True), curves)

    @classmethod
    def read(cls, data: bytes) -> "Answers":
        try:
            return msgspec.json.decode(data, type=cls)
        except msgspec.MsgspecError as error:
            raise InputError(f"it is not a file of calls that `mazegrade init` wrote: {error}") from None

    @cached_property
    def cases(self) -> list[CallsCase]:
        return [CallsCase(*msgspec.structs.astuple(case)) for case in self.stored]

    def written(self, with_hidden: bool) -> bytes:
        kept = [case for case in self.stored if with_hidden or not case.hidden]
        return msgspec.json.encode(msgspec.structs.replace(self, stored=kept))

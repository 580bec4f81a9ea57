"""A program: the file that it starts in, and the others that it needs."""

import posixpath
from dataclasses import dataclass, field, replace

from grader.sources.languages import Language
from grader.sources.recipe import Recipe
from grader.sources.source import Source
from grader.support.messages import Message


@dataclass(frozen=True)
class Program:
    """`sources` begins with the starting file. `units` are the paths that the compiler is given."""

    language: Language
    sources: tuple[Source, ...]
    units: tuple[str, ...]
    doubts: tuple[str, ...] = ()  # files that it could need in place of one of its own
    at_console: bool = False  # it is run as if a person typed its input
    driven: tuple[Source, ...] = ()  # if it has files of the course's: the student's own, as handed in
    recipe: Recipe = field(default_factory=Recipe)
    # The same work, put together in other ways. They are tried if this one fails a public case.
    other_ways: tuple["Program", ...] = field(default=(), compare=False)
    is_for_linking: bool = field(default=False, compare=False)  # try this way only if the first does not build
    doubt: Message | None = field(default=None, compare=False)  # why a person must look, however it does
    if_it_fails: Message | None = field(default=None, compare=False)  # why our edit may then be the cause
    unless_it_is_right: Message | None = field(default=None, compare=False)  # why it may not be the program meant
    if_it_is_better: Message | None = field(default=None, compare=False)  # this way earns no score, only a review

    @property
    def written(self) -> tuple[Source, ...]:
        """The student's own part."""
        return self.driven or self.sources

    @property
    def path(self) -> str:
        return self.sources[0].path

    @property
    def folder(self) -> str:
        """The innermost folder that holds every file. It becomes the working folder."""
        if self.recipe.make:
            return self.recipe.make.folder
        return posixpath.commonpath([posixpath.dirname(source.path) for source in self.sources])

    def with_recipe(self, recipe: Recipe) -> "Program":
        return replace(self, recipe=recipe, other_ways=tuple(way.with_recipe(recipe) for way in self.other_ways))

    def with_source(self, changed: Source) -> "Program":
        sources = (replace(each, data=changed.data) if each.path == changed.path else each for each in self.sources)
        return replace(self, sources=tuple(sources))

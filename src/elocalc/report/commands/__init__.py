"""One module for each command, holding its `REPORT`. The API offers every one found here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from elocalc.report.document import Document
from elocalc.report.shape import Shape, with_reading
from elocalc.service.command import Answer, Command


@dataclass(frozen=True, eq=False)
class Report(Generic[Answer]):
    command: Command[Answer]
    shape: Shape
    document: Callable[[Answer], Document]
    page: Callable[[Answer], str] | None = None  # a whole web page, for an .html file

    def __post_init__(self) -> None:
        if "file" in self.command.inputs:
            object.__setattr__(self, "shape", with_reading(self.shape))

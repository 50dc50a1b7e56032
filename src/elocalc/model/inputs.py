"""An input described once, for the command line, the API, the form and `--players` tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from elocalc.model import values
from elocalc.model.message import Joined, Message

Kind = Literal["integer", "number", "signed", "date", "flag", "choice", "text", "file", "rows"]


@dataclass(frozen=True, slots=True, eq=False)
class Input:
    name: str  # the JSON field, link parameter and column; with hyphens, the option
    label: str
    help: str  # one line
    kind: Kind
    parse: Callable[[object, str], Any]
    default: str = ""  # what an empty field means, for display only
    choices: tuple[tuple[str, str], ...] = ()  # value and label
    group: str = ""  # the heading that the form folds it under
    keyword: str = ""  # the function's keyword, where it differs from `name`
    personal: bool = False  # a fact about one player: remembered, and a `--players` column

    @property
    def described(self) -> str:
        label = self.label if self.label.endswith("?") else Joined("", [self.label, "."])
        default = self.default and Message("Default: {default}.", default=self.default)
        return Joined(" ", [label, self.help, default])


def choice(
    name: str, label: str, help: str, choices: Mapping[str, str], default: str = "", group: str = ""
) -> Input:
    """An input that takes one of `choices`, which maps each value to its label."""
    return Input(
        name, label, help, "choice", values.one_of(choices), default, tuple(choices.items()), group
    )


def parse_inputs(inputs: Iterable[Input], typed: Mapping[str, object]) -> dict[str, Any]:
    """The keywords for a call: each of `inputs` that `typed` holds, parsed."""
    return {
        each.keyword or each.name: each.parse(typed[each.name], each.name)
        for each in inputs
        if each.name in typed and not values.is_blank(typed[each.name])
    }


DATE = Input(
    "date",
    Message("First day of the event"),
    Message("The rules of that day are used."),
    "date",
    values.parse_date,
    default=Message("today"),
    group=Message("Date and rules"),
    keyword="on",
)

ONCE, ALL = "once", "all"
REPEATS = choice(
    "repeats",
    Message("Games that come twice"),
    Message("Where the same games seem to come twice: count the last version, or every row."),
    {ONCE: Message("Count the last version"), ALL: Message("Count every row")},
)

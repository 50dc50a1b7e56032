"""What stands beside a game's result: remarks, ticks, and a column that says whether it counts."""

from elocalc.model.errors import InputError, quote
from elocalc.model.languages import meaning
from elocalc.model.languages.phrases import NOTHING, Said, read_remark, read_title
from elocalc.model.message import Message
from elocalc.readers import time_control
from elocalc.readers.headings import label
from elocalc.readers.tables.grid import Row
from elocalc.readers.tables.sections import Section


class Remarks:
    """Reads the remarks of one table."""

    def __init__(self, section: Section, games: list[Row]) -> None:
        self._section = section
        heading = section.get(section.heading, "rated")
        self._no = Said(verdict="not_fide" if "fide" in label(heading).qualifiers else "not_rated")
        cells = {section.get(row, "rated") for row in games} if heading else set()
        self._only_ticks = {meaning("answers", text) for text in cells if text} == {"yes"}
        self._places = section.remark_columns

    def of(self, row: Row, *, played: bool) -> Said:
        """Raises `InputError` where a game that was played may or may not count."""
        said = self._worded(row.remark, None, played) if row.remark else NOTHING
        for at in self._places:
            found = self._cell(at, row.cells[at] if at < len(row.cells) else "", played)
            said = said if found is NOTHING else said.over(found)
        return said

    def clock(self, row: Row) -> str:
        """A time control that is written as a remark, alone or beside its speed."""
        for text in filter(None, (row.remark, self._section.get(row, "remark"))):
            if (clock := time_control.clock_in(text)) and (
                len(clock) >= len(text) - 1 or read_remark(text).speed
            ):
                return clock
        return ""

    def _cell(self, at: int, text: str, played: bool) -> Said:
        columns = self._section.columns
        if at == columns.get("rated"):
            return self._rated(at, text, played)
        if not text:
            return NOTHING
        answer = meaning("answers", text)
        if at == columns.get("forfeit"):
            return NOTHING if answer == "no" or not text.strip("-–—") else Said(verdict="forfeit")
        if answer:  # a tick under `Blitz` or `Friendly`
            ticked = read_remark(self._section.heading.cells[at].rstrip("?"))
            return ticked._replace(unclear=False) if answer == "yes" else NOTHING
        if label(self._section.heading.cells[at]).what == "kind":
            return read_remark(text)._replace(speed="", unclear=False).over(read_title(text))
        # Any other column may hold names, such as a club's or an opening's.
        return self._worded(text, at, played and at == columns.get("remark"))

    def _rated(self, at: int, text: str, played: bool) -> Said:
        if meaning("answers", text) == "no" or text in ("-", "–", "—"):
            return self._no
        if not text and played and self._only_ticks:
            heading = self._section.heading.cells[at]
            raise InputError(
                Message("This game has no mark under {heading}.", heading=quote(heading)),
                "rated",
                advice=Message("Write yes if it is rated, or no."),
            )
        return self._worded(text, at, played) if text else NOTHING

    def _worded(self, text: str, at: int | None, asks: bool) -> Said:
        said = read_remark(text)
        if not (said.unclear and asks):
            return said
        cause = Message("{text} may mean that this game does not count.", text=quote(text))
        advice = Message("If so, write only forfeit, friendly, rapid or blitz. If not, reword it.")
        if at is None:
            raise InputError(cause, "result", advice=advice)
        raise InputError(
            cause,
            "columns",
            advice=Message(
                "If so, write only forfeit, friendly, rapid or blitz. "
                "If not, reword it, or give --columns ignore=#{place}.",
                place=at + 1,
            ),
            page_advice=Message(
                "If so, write only forfeit, friendly, rapid or blitz. "
                "If not, reword it, or set its column aside under Columns."
            ),
        )

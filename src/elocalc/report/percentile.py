"""A rating's place among active players, and the month of the list that says so."""

from typing import TYPE_CHECKING

from elocalc.model.message import Joined, Message, Month
from elocalc.report.document import Bar, BarChart, Block, Paragraph
from elocalc.report.shape import Field, Shape
from elocalc.systems.fide.editions import SYSTEM_NAMES
from elocalc.systems.registry import SYSTEMS

if TYPE_CHECKING:
    from elocalc.service.percentile import Percentile

MONTH = {
    "month": Field("string", "The list's, as YYYY-MM.", lambda of: f"{of.month:%Y-%m}"),
    "month_assumed": Field("boolean", "The list gave no month, so it is that of the file's date."),
}
SHAPE = Shape(
    rating=Field("integer"),
    percent=Field("number", "Of the active players, those rated lower; rounded down to a tenth."),
    rank=Field("integer", "One more than the number of active players who are rated higher."),
    players=Field("integer", "Active players in the pool."),
    **MONTH,
)


def blocks(found: "Percentile | None") -> list[Block]:
    if found is None:
        return []
    said = [
        Message(
            "{rating} is higher than {percent}% of the {count:,} active player.",
            "{rating} is higher than {percent}% of the {count:,} active players.",
            rating=found.rating,
            percent=found.percent,
            count=found.players,
        ),
        Message(
            "It would be number {rank:,} on the {system} list of {month}.",
            rank=found.rank,
            system=SYSTEMS[SYSTEM_NAMES[found.pool]].label,
            month=Month(found.month),
        ),
    ]
    if found.month_assumed:
        said.append(Message("The list gives no month, so that month is assumed."))
    if not found.own_flags:
        said.append(Message("This list does not say at which speed a player is active."))
    own = (found.rating - found.bands[0][0]) // found.band
    bars = [
        Bar(str(start), 100 * players / found.players, tone="" if index == own else "faint")
        for index, (start, players) in enumerate(found.bands)
    ]
    title = Message("Active players by rating, in steps of {size} (%)", size=found.band)
    chart = BarChart(
        title, bars, upright=True, axis=Message("Rating"), marked=(own, str(found.rating))
    )
    return [Paragraph(Message("How you compare"), Joined(" ", said)), chart]

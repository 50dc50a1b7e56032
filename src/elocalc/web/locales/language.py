"""A voice that takes its sentences, numbers and dates from a catalogue."""

import re
from gettext import GNUTranslations
from pathlib import Path

from elocalc.model.message import Day, IsoDay, IsoMonth, Message, Month, ShortMonth
from elocalc.report.voice import Voice

# Translators: only the two marks are read: the one between thousands, and the one before decimals.
_NUMBER = Message("1,234.5")
# Translators: a day. Its month comes from "in a day".
_DAY = Message("{day} {month} {year}")
_MONTH = Message("{month} {year}")
_SHORT_MONTH = Message("{month} {year}", context="short")
# Translators: twelve names, with a bar between them.
_MONTHS = Message(
    "January|February|March|April|May|June|July|August|September|October|November|December"
)
_SHORT_MONTHS = Message("Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec")
_MONTHS_IN_A_DAY = Message("Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec", context="in a day")
_KINDS_OF_COUNT = (1, 2, 5, 2.5)
_MARK_IN_A_NUMBER = re.compile(r"(?<=\d)[.,](?=\d)")


class Language(Voice):
    def __init__(self, code: str, catalogue: Path) -> None:
        self.code = code
        with catalogue.open("rb") as file:
            self._catalogue = GNUTranslations(file)
        self._thousands, self.decimal = re.findall(r"\D", self.template(_NUMBER))

    def template(self, message: Message) -> str:
        if message.plural:
            return self._form(message, message.arguments.get("count", 1))
        if message.context:
            return self._catalogue.pgettext(message.context, message.template)
        return self._catalogue.gettext(message.template)

    def forms(self, message: Message) -> dict[float, str]:
        return {count: self._form(message, count) for count in _KINDS_OF_COUNT}

    def _form(self, message: Message, count: float) -> str:
        return self._catalogue.ngettext(message.template, message.plural, self._whole(count))

    def _whole(self, count: float) -> int:
        """The whole number that takes the same plural form, since gettext knows no fractions.

        A fraction goes with 2, except under 2 in a language whose zero is singular, as French.
        """
        size = abs(float(count))
        if size.is_integer():
            return int(size)
        form = self._catalogue.plural  # type: ignore[attr-defined]
        return 0 if size < 2 and form(0) == form(1) else 2

    def numeral(self, text: str) -> str:
        marks = {",": self._thousands, ".": self.decimal}
        return _MARK_IN_A_NUMBER.sub(lambda mark: marks[mark[0]], text)

    def day(self, day: Day) -> str:
        form, months = {
            Day: (_DAY, _MONTHS_IN_A_DAY),
            IsoDay: (_DAY, _MONTHS_IN_A_DAY),
            IsoMonth: (_SHORT_MONTH, _SHORT_MONTHS),
            Month: (_MONTH, _MONTHS),
            ShortMonth: (_SHORT_MONTH, _SHORT_MONTHS),
        }[type(day)]
        month = self.template(months).split("|")[day.day.month - 1]
        return self.template(form).format(day=day.day.day, month=month, year=day.day.year)

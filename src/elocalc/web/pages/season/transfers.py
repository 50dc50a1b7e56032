"""What goes into a season and out of it: events from elsewhere, a second backup, spreadsheets."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any
from urllib.parse import parse_qsl

from elocalc.model.errors import InputError
from elocalc.model.numbers import plural
from elocalc.model.sameness import compare
from elocalc.model.values import parse_choice
from elocalc.readers.source import Source
from elocalc.report.commands.season import REPORT
from elocalc.report.export import MEDIA_TYPES, export
from elocalc.service.player.incoming import Incoming, read_incoming
from elocalc.service.player.merging import Merge
from elocalc.service.player.updating import Update
from elocalc.service.season import SEASON
from elocalc.service.season.document import Data, checked
from elocalc.web.download import attachment
from elocalc.web.form import Form
from elocalc.web.http import Request, Response
from elocalc.web.kit.keeper import as_data, posted, today_of
from elocalc.web.pages.season import forms
from elocalc.web.pages.season.figures import EventRow, event_rows

_MOST_DESCRIBED = 3  # events


def respond(request: Request, document: Data, exports: Sequence[str]) -> Response:
    sent = {name: value for name, value in request.fields if value.strip()}
    if sent.get("action") == "merge":
        merge = Merge(document, posted(request, "loaded"))
        comparisons = [compare(each.held, each.incoming) for each in merge.players]
        return as_data({"season": merge.season(comparisons)})
    if sent.get("action") == "bring":
        return as_data(_brought(request, document, sent))
    extension = parse_choice(sent.get("export"), "export", exports)
    season = SEASON.ask({"season": document, "date": today_of(request)})
    stem = f"{season.player} season {season.date}"
    return attachment(export(REPORT, season, extension), MEDIA_TYPES[extension], stem, extension)


def _brought(request: Request, document: Data, sent: dict[str, str]) -> dict[str, Any]:
    """The player with the events in, and what that changes. Nothing is saved until they agree."""
    player, today = dict((document.get("players") or [{}])[0]), today_of(request)
    if forms.NEW_PLAYER.name in sent:
        player["name"] = sent[forms.NEW_PLAYER.name]
    new = _from_link(sent, today) if "link" in sent else _from_files(request, sent, player, today)
    if len(events := new.player["events"]) == 1:
        events[0].update({name: sent[name] for name in ("name", "end") if name in sent})
    update, held = Update(player, new), player.get("events") or []
    after = update.player(compare(update.held, update.incoming))
    counts = {
        "adds": len(after["events"]) - len(held),
        "updates": sum(old != now for old, now in zip(held, after["events"], strict=False)),
    }
    if not any(counts.values()):
        return {"detail": "All of these games are in the season already."}
    does = " and ".join(f"{verb} {plural(n, 'event')}" for verb, n in counts.items() if n)
    notes = [*(note.text for note in update.notes), *_described(player, after, document, today)]
    return {"player": after, "detail": f"This {does}.", "notes": notes}


def _from_link(sent: dict[str, str], today: date) -> Incoming:
    form = Form.from_params(parse_qsl(sent["link"], keep_blank_values=True))
    request = _as_data(form.request()) | {"date": sent.get("date", form.fields.get("date"))}
    if len(events := request.get("events", ())) == 1:
        setting = {each.name: request.get(each.name) for each in forms.FOR_A_NORM}
        dated = {"date": sent["date"]} if "date" in sent else {}
        events[0] = {"name": request.get("tournament"), **setting, **events[0], **dated}
    new = read_incoming(request, today)
    return new._replace(player=new.player | _as_data({"name": form.fields.get("applicant")}))


def _as_data(typed: Any) -> Any:
    """Numbers as numbers, and without the inputs that a link keeps for other systems."""
    if isinstance(typed, list):
        return list(map(_as_data, typed))
    if not isinstance(typed, dict):
        return typed
    return {
        name: int(value) if name != "name" and _is_whole(value) else _as_data(value)
        for name, value in typed.items()
        if ":" not in name and value is not None
    }


def _is_whole(value: object) -> bool:
    return isinstance(value, str) and value.isdecimal() and len(value) < 10


def _from_files(request: Request, sent: dict[str, str], player: Data, today: date) -> Incoming:
    """Where the file has many players and none is named, it is the season's own."""
    sources = request.files().get("file", [])
    if "paste" in sent:
        sources.append(Source.from_upload("pasted text", sent["paste"].encode(errors="replace")))
    names = ("date", *(each.name for each in forms.OF_A_FILE))
    asked = {"file": sources, **{name: sent[name] for name in names if name in sent}}
    try:
        return read_incoming(asked, today, [player.get("fide_id"), player.get("name")])
    except InputError as error:
        place = InputError(error.message, source=error.source, line=error.line)
        raise InputError(str(place), error.field) from None


def _described(before: Data, after: Data, document: Data, today: date) -> Iterator[str]:
    """How the season will rate the events that are new or changed, and the games it replaces."""

    def rows_of(player: Data) -> Iterator[EventRow]:
        season = checked({**document, "players": [player]})
        return event_rows(player, SEASON.ask({"season": season, "date": today}))

    rows, old = rows_of(after), before.get("events") or []
    changed = [
        (event, row)
        for place, (event, row) in enumerate(zip(after["events"], rows, strict=True))
        if old[place : place + 1] != [event]
    ]
    for event, row in changed[-_MOST_DESCRIBED:]:
        figures = [plural(len(row.games), "game"), *(each.text for each in row.changes)]
        name = event.get("name") or "The event"
        yield f"{name}, from {event.get('date')}: {', '.join(figures)}. {' '.join(row.details)}"
    if after["events"][: len(old)] == old:  # only added to, so no game is replaced
        return
    was = {g.uid: g.played for row in rows_of(before) for g in row.games if g.uid}
    for _, row in changed:
        for number, game in enumerate(row.games, 1):
            if was.get(game.uid) and game.played not in ("", was[game.uid]):
                yield f"Game {number} changes from {was[game.uid]} to {game.played}."

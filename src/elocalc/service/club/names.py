"""Which member each entrant is. What the names and IDs do not settle is a question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from elocalc.model.errors import InputError, quote
from elocalc.model.identity import LookAlikes, id_kind, match_keys, may_be, visible
from elocalc.model.identity.ids import are_numbered_apart, ids_by_name
from elocalc.model.message import Message
from elocalc.service.club import renames
from elocalc.service.club.arrival import Arrival, Entrant
from elocalc.service.club.document import SIDES, Club, Record, free_name, ids_of, with_merged

WHO = (
    "who:"  # begins an answer's field, and the entrant's key follows. Its value is a member's name
)
RENAMED = "renamed:"  # begins the answer that this member now goes by the entrant's name
_OFFERED = 3


@dataclass
class Question:
    """Who an entrant is: one of `matches`, another member, or a new one called `new_name`."""

    key: str
    entrant: Entrant
    games: int
    new_name: str  # their own, unless somebody has that already
    matches: list[str] = field(default_factory=list)  # likeliest first
    renamed: list[str] = field(default_factory=list)  # members who may have taken this name
    likelier: str = ""  # nothing where the user must choose
    answer: str = ""

    @property
    def is_open(self) -> bool:
        """Whether there is any reason to think that they are no new member."""
        return bool(self.matches or self.renamed) or not self.likelier


class People:
    """An arrival's entrants beside a club's members, as far as `answers` go."""

    def __init__(self, club: Club, arrival: Arrival, answers: Mapping[str, str]) -> None:
        self._club, self._arrival = club, arrival
        self._known = club.spellings()
        self._members = {each["name"]: each for each in club.members}
        self.numbered_apart = are_numbered_apart(
            ids_by_name((each["name"], each.get("id", "")) for each in club.members),
            ids_by_name((each.name, each.id) for each in arrival.entrants.values()),
        )
        self._ids = {each["name"]: self._ids_of(each) for each in club.members}
        self._owners = {id: name for name, ids in self._ids.items() for id in ids}
        self._sure = self._settled()
        self.questions = self._questions()
        for each in self.questions:
            each.answer = visible(answers.get(WHO + each.key, "")) or each.likelier
        self.renames: dict[str, str] = {}  # a member's new name, by their old one
        self.meant = self._sure | self._answered()  # the member's name for each key
        for key in arrival.entrants.keys() - self.meant.keys():
            self.meant[key] = self.meant[arrival.entrants[key].name]
        self.meant |= {alias: self.meant[name] for alias, name in arrival.aliases.items()}

    def _ids_of(self, member: Record) -> list[str]:
        """Those that can be of the arrival's kind."""
        return [
            each for each in ids_of(member) if not self.numbered_apart or each != member.get("id")
        ]

    def id_of(self, name: str) -> str:
        """The ID of a member, old or new, that can be set beside the arrival's."""
        return next(iter(self._ids.get(name, ())), "")

    def _has_other_id(self, name: str, id: str) -> bool:
        ids = self._ids.get(name, [])
        return bool(id) and id not in ids and id_kind(id) in map(id_kind, ids)

    @cached_property
    def _namesakes(self) -> Mapping[str, list[str]]:
        """The members who go by each spelling."""
        found = defaultdict(list, {spelling: [name] for spelling, name in self._known.items()})
        for each in self._club.members:
            for called in (one["called"] for one in with_merged(each) if "called" in one):
                found[called] += [each["name"]] * (each["name"] not in found[called])
        return found

    def _settled(self) -> dict[str, str]:
        """Those whose ID, or else whose name, is that of one member alone."""
        entrants, sure = self._arrival.entrants, {}
        by_uid = {each["uid"]: each["name"] for each in self._club.members}
        for key, each in entrants.items():
            owner = self._owners.get(each.id or each.name, "")
            is_theirs = owner in self._namesakes.get(each.told.get("called") or each.name, ())
            if owner and (is_theirs or each.name == (each.id or each.name)):
                sure[key] = owner
            elif not owner and each.told.get("uid") in by_uid and not self._is_two(each, by_uid):
                sure[key] = by_uid[each.told["uid"]]
        claimed = {(entrants[key].name, name) for key, name in sure.items()}
        bearers = Counter(
            e.name for key, e in entrants.items() if key not in sure and e.is_one_person
        )
        for key, each in entrants.items():
            if key in sure or each.id in self._owners:
                continue
            called = self._namesakes.get(each.name, [])
            fitting = [name for name in called if not self._has_other_id(name, each.id)]
            if not each.is_one_person and not each.id:
                sure |= {key: called[0]} if called else {}  # each game is asked about, if need be
            elif len(called) == len(fitting) == 1 and bearers[each.name] < 2:
                sure |= {} if (each.name, called[0]) in claimed else {key: called[0]}
        return sure

    def _is_two(self, entrant: Entrant, by_uid: Mapping[str, str]) -> bool:
        """Whether a backup's member has another ID than ours of the same address."""
        return self._has_other_id(by_uid[entrant.told["uid"]], entrant.id)

    def _questions(self) -> list[Question]:
        """Of two new spellings the commoner is taken as right, and the other is queried."""
        arrival = self._arrival
        played = Counter(arrival.key_of(game[side]) for game in arrival.games for side in SIDES)
        keys = [e for e in arrival.entrants if e not in self._sure and not self._is_either(e)]
        if not keys:
            return []
        keys.sort(key=lambda key: (arrival.entrants[key].listed is None, -played[key]))
        suggester = _Suggester(self._known, arrival, self._sure)
        renamed = renames.likely_renames(self._club, arrival, self._sure)
        taken, questions = set(self._known), []
        for key in keys:
            entrant = arrival.entrants[key]
            asked = Question(key, entrant, played[key], free_name(entrant.name, taken))
            self._suggest(asked, suggester, renamed.get(key))
            questions.append(asked)
            taken.add(asked.new_name)
            suggester.add(asked)
            self._ids[asked.new_name] = [entrant.id] * bool(entrant.id)
        return questions

    def _is_either(self, key: str) -> bool:
        """Whether this is only the name, in some games, that two others in the arrival have."""
        each = self._arrival.entrants[key]
        return key != each.name and each.listed is None and not each.is_one_person

    def _suggest(self, asked: Question, suggester: "_Suggester", hint: renames.Hint | None) -> None:
        entrant, owner = asked.entrant, self._owners.get(asked.entrant.id, "")
        namesakes = [*self._namesakes.get(entrant.name, ()), *suggester.new_names[entrant.name]]
        alike, certain = suggester.alike(asked)
        alike = [each for each in alike if not self._has_other_id(each, entrant.id)]
        offered = dict.fromkeys([*namesakes, owner, hint.member if hint else "", *alike[:_OFFERED]])
        asked.matches = [each for each in offered if each and suggester.may_be(asked, each)]
        absent = [e for e in asked.matches if e in self._members and e not in self._sure.values()]
        if not namesakes and (entrant.listed is not None or hint):
            asked.renamed = absent
        if namesakes:
            # A sheet of members may correct an ID. In a tournament, another ID may be a stranger's.
            free = [each for each in namesakes if each in absent]
            has_their_games = bool(hint and [hint.member] == free)
            is_corrected = has_their_games or (len(free) == 1 and entrant.listed is not None)
            asked.likelier = free[0] if is_corrected else "" if free else asked.new_name
        elif hint and hint.member in absent:
            asked.likelier = RENAMED * hint.is_rename + hint.member
        elif owner in asked.matches and may_be(entrant.name, owner):
            asked.likelier = RENAMED * (owner in asked.renamed) + owner
        elif certain in asked.matches:
            asked.likelier = certain
        elif not asked.matches and entrant.name != entrant.id:
            asked.likelier = asked.new_name

    def _answered(self) -> dict[str, str]:
        """An answer may name a new member, who is in turn said to be somebody else."""
        leads = {}
        for each in self.questions:
            answer = each.answer or each.new_name
            if answer.removeprefix(RENAMED) in each.renamed and answer not in self._known:
                answer = answer.removeprefix(RENAMED)
                self.renames[answer] = each.new_name
            leads[each.new_name] = answer
        meant = {}
        for each in self.questions:
            name, seen = each.new_name, set()
            while name in leads and name not in seen:
                seen.add(name)
                name = leads[name]
            if name not in self._known and leads.get(name) != name:
                raise InputError(
                    Message("{name} is not a member.", name=quote(each.answer)),
                    WHO + each.key,
                    advice=Message("Choose a member, or leave this empty."),
                )
            meant[each.key] = self._known.get(name, name)
        return meant

    @cached_property
    def shared(self) -> dict[str, list[str]]:
        """For each key that may stand for several members, those members. Each game must tell."""
        entrants, found = self._arrival.entrants, {}
        bearers = defaultdict(list)
        for key, each in entrants.items():
            bearers[each.name].append(self.meant[key])
        playing = {game[side] for game in self._arrival.games for side in SIDES} & entrants.keys()
        twice = {game["white"] for game in self._arrival.games if game["white"] == game["black"]}
        # A backup tells its own members apart, but may not know of a namesake who joined here.
        is_backup = bool(self._arrival.backup)
        for key in playing:
            name = entrants[key].name
            members = dict.fromkeys([*self._namesakes.get(name, ()), *bearers[name]])
            if len(members) < 2 or (entrants[key].is_one_person and not is_backup):
                continue
            others = () if key in twice else entrants if is_backup else playing
            named_apart = {self.meant[other] for other in others if other != key}
            if len(left := [each for each in members if each not in named_apart]) > 1:
                found[key] = left
        return found


class _Suggester:
    """The members and the new names so far, searched for those that an entrant may be."""

    def __init__(self, known: Mapping[str, str], arrival: Arrival, sure: Mapping[str, str]) -> None:
        self._known = dict(known)
        self._alike = LookAlikes(known)
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self._index(known)
        self._listed = {
            name for key, name in sure.items() if arrival.entrants[key].listed is not None
        }
        self._sure = dict(sure)
        self._met: dict[str, set[str]] = defaultdict(set)
        for game in arrival.games:
            white, black = (arrival.key_of(game[side]) for side in SIDES)
            self._met[white].add(black)
            self._met[black].add(white)
        self.new_names: dict[str, list[str]] = defaultdict(list)  # by the name in the file

    def _index(self, spellings: Iterable[str]) -> None:
        for spelling in spellings:
            for key in match_keys(spelling):
                self._by_key[key].add(self._known[spelling])

    def add(self, asked: Question) -> None:
        name = asked.new_name
        self._known[name] = self._sure[asked.key] = name
        self._alike.add(name)
        self._index([name])
        self.new_names[asked.entrant.name].append(name)
        if asked.entrant.listed is not None:
            self._listed.add(name)

    def alike(self, asked: Question) -> tuple[list[str], str]:
        """The look-alikes, and the one that differs only as `rate` would let pass, if any."""
        name = asked.entrant.name
        same = sorted({each for key in match_keys(name) for each in self._by_key.get(key, ())})
        near = dict.fromkeys([*same, *(self._known[each] for each in self._alike.of(name))])
        return list(near), same[0] if len(same) == 1 else ""

    def may_be(self, asked: Question, member: str) -> bool:
        """Not if the two played each other, or have a row each on the sheet of members."""
        if any(self._sure.get(other) == member for other in self._met[asked.key]):
            return False
        is_namesake = asked.new_name != asked.entrant.name
        return is_namesake or asked.entrant.listed is None or member not in self._listed

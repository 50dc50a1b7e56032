import pickle
from datetime import date

from markupsafe import Markup

from elocalc.model.message import Day, Joined, Message, Month, listed
from elocalc.model.numbers import signed
from elocalc.report.voice import Voice, say, speaking


class Shouting(Voice):
    def template(self, message):
        return "!" + super().template(message)

    def numeral(self, text):
        return text.replace(".", ",")

    def day(self, day):
        return f"{day.day:%d.%m.}"


def gain(name):
    parts = {"name": name, "change": signed(14.2, 2), "day": Day(date(2026, 9, 5))}
    return Message("{name} gains {change} on {day}.", **parts)


def test_a_message_is_its_english():
    assert gain("Ada") == say(gain("Ada")) == "Ada gains +14.20 on 5 Sep 2026."


def test_another_voice_says_every_part_again_but_not_a_users_text():
    words = Joined(
        " ", [gain(listed(["A. {Dov}", "Ben"])), Message("{count} game", "{count} games", count=2)]
    )
    with speaking(Shouting()):
        assert say(words) == "!!A. {Dov} and Ben gains +14,20 on 05.09.. !2 games"


def test_beside_markup_a_users_text_is_escaped():
    said = say(Message("{name} & {link}", name="<b>", link=Markup("<a>x</a>")))
    assert said == Markup("&lt;b&gt; &amp; <a>x</a>")


def test_words_survive_the_way_to_a_worker_process():
    words = Joined(" ", [gain("Ada"), Month(date(2026, 9, 5))])
    with speaking(Shouting()):
        assert say(pickle.loads(pickle.dumps(words))) == say(words)

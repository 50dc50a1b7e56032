"""Holds a page in another language to the same page in English."""

import io
import json
import re
import zipfile
from dataclasses import replace
from functools import cache

from lxml import html

from elocalc.systems.registry import SYSTEMS
from elocalc.web import locales, routes
from elocalc.web.locales import catalogues, extract
from tests.words.english import english_in

_UNSAID = (
    "self::code or self::kbd or self::style or self::textarea or @translate='no' or @lang='en'"
)
_SHOWN = f"""//*[not(ancestor-or-self::*[not(self::html)][{_UNSAID} or @id='languages'])]"""
_LABELS = ("aria-label", "title", "placeholder", "alt", "data-label", "data-title", "label")
# A rating, a change or anything with decimals, but not an article's number or a day.
_FIGURE = re.compile(r"(?<![\w.,/-])(?:[+-]?\d+\.\d+|[+-]\d+|\d{3,})(?![\w-]|[.,]\d)")
_FROM_A_FILE = re.compile(r"90 min \+ 30 sec per move")
_ISO_DAY = re.compile(r"\d{4}-\d\d(?:-\d\d)?")
_ARTICLE = re.compile(r"^\d+(\.\d+)+\w?$|(?:table|article|C\.07) [\d.]+", re.IGNORECASE)


def texts(markup):
    """What each element shows by itself, and its labels."""
    tree = html.fromstring(markup.removeprefix('<?xml version="1.0" encoding="UTF-8"?>'))
    for each in tree.xpath(_SHOWN):
        if not (each.text or "").startswith('{"') and each.text not in SYSTEMS:  # a script's data
            yield " ".join("".join(each.xpath("text()")).split())
            yield from (each.get(name) for name in _LABELS if each.get(name))
            yield from [each.get("content")] * (each.get("name") == "description")


def sent_back(markup):
    """What its controls and links hold, which must have one form."""
    tree = html.fromstring(markup.removeprefix('<?xml version="1.0" encoding="UTF-8"?>'))
    return tree.xpath("//@value | //@data-value | //@data-entry | //main//a/@href | //@action")


def said(response):
    """What a person reads in it, and what is read back by a program."""
    kind, body = response.media_type, response.body
    if "html" in kind or "svg" in kind:
        return [*texts(body.decode())], sent_back(body.decode())
    if "text/plain" in kind:
        return [" ".join(part.split()) for part in body.decode().split("\n\n")], []
    if "zip" in kind:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        pages = [files.pop(name).decode() for name in [*files] if name.endswith(".html")]
        return [text for page in pages for text in texts(page)], files
    if "spreadsheet" in kind:
        with zipfile.ZipFile(io.BytesIO(body)) as book:
            cells = re.findall("<t[^>]*>([^<]*)", book.read("xl/sharedStrings.xml").decode())
        # An event's first sheet is its CSV, with the headings and values that programs read.
        return [each for each in cells if not re.fullmatch("[a-z_]+", each)], []
    if "json" in kind and "content-disposition" not in response.headers:
        answer = json.loads(body)
        words = [answer.get(name) or "" for name in ("said", "detail")] + answer.get("notes", [])
        dialog = answer.get("dialog") or "<p></p>"
        return [*words, *texts(dialog)], sent_back(dialog)
    return [], body


@cache
def _kept_in_russian():
    """Words that are English on purpose, such as a file's headings."""
    catalogue = catalogues.read(locales.FOLDER / "ru.po")
    texts = (re.sub(r"\{.*?\}", "", str(each.string)) for each in catalogue if each.id)
    headings = {each.name for system in SYSTEMS.values() for each in system.inputs}
    return headings | {word for text in texts for word in re.findall("[a-z]+", text)}


@cache
def _with_figures_of_their_own():
    """Sentences with no blanks, whose examples a translator may change."""
    return {each.template for _, each in extract.messages()}


def is_english(text, is_unchanged=False, language="ru"):
    words = english_in(_FROM_A_FILE.sub("", text))
    if language != "ru":
        return is_unchanged and len(words) > 2
    return bool(words if is_unchanged else set(words) - _kept_in_russian())


def faults(request, language):
    english, other = (routes.respond(replace(request, language=each)) for each in ("en", language))
    (originals, data), (translations, other_data) = said(english), said(other)
    if (english.status, data) != (other.status, other_data):
        yield "another status, value or file", str(set(other_data) - set(data))[:200]
    for text in translations:
        if is_english(re.sub(r"\{\w+\}", "", text), text in originals, language):
            yield "English", text
    voice = locales.voice_of(language)
    shown = " | ".join(translations)
    for text in set(originals) - _with_figures_of_their_own():
        for figure in _FIGURE.findall(_ARTICLE.sub("", _ISO_DAY.sub("", text))):
            if figure.replace(".", voice.decimal) not in shown:
                yield f"lacks {figure}", text

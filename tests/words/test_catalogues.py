import gettext
import io

import pytest
from babel.messages import Catalog

from elocalc.web import locales
from elocalc.web.locales import catalogues

CATALOGUES = sorted(locales.FOLDER.glob("*.po"))
GAMES = "One game", "{count} games"


@pytest.fixture(scope="module")
def source():
    return catalogues.template()


def test_the_site_speaks_each_language_that_has_a_catalogue():
    assert locales.codes() == tuple(file.stem for file in CATALOGUES)
    assert {"es", "fr", "de", "ru"} <= set(locales.codes())


@pytest.mark.parametrize("file", CATALOGUES, ids=lambda file: file.stem)
def test_a_catalogue_is_whole_and_compiled(file, source):
    catalogue = catalogues.read(file)
    assert list(catalogues.faults(catalogue, source)) == [], "run `make words`"
    fresh, kept = catalogues.compiled(catalogue), file.with_suffix(".mo").read_bytes()
    assert _sentences(kept) == _sentences(fresh), "run `make words`"


def _sentences(compiled):
    translations = gettext.GNUTranslations(io.BytesIO(compiled))
    return translations._catalog | {"": translations.info()["plural-forms"]}


@pytest.mark.parametrize(
    ("language", "held", "flags", "fault"),
    [
        ("de", {GAMES: ("Eine Partie", "{count} Partien")}, (), None),
        ("de", {}, (), "missing"),
        ("de", {GAMES: ("Eine Partie", "")}, (), "missing"),
        ("de", {GAMES: ("Eine Partie", "{count} Partien")}, ("fuzzy",), "stale"),
        ("de", {GAMES: ("Eine Partie", "{count} Partien"), "Old": "Alt"}, (), "unused"),
        ("de", {GAMES: ("Eine Partie", "{anzahl} Partien")}, (), "its placeholders differ"),
        ("de", {GAMES: ("Eine Partie", "{count Partien")}, (), "its placeholders differ"),
        # The first Russian form is also that of 21.
        (
            "ru",
            {GAMES: ("Одна", "{count} партии", "{count} партий")},
            (),
            "its placeholders differ",
        ),
    ],
)
def test_each_kind_of_fault_is_found(language, held, flags, fault):
    wanted, catalogue = Catalog(), Catalog(language)
    wanted.add(GAMES)
    for english, translation in held.items():
        catalogue.add(english, translation, flags=flags)
    found = [each.partition(":")[0] for each in catalogues.faults(catalogue, wanted)]
    assert found == ([fault] if fault else [])


def test_a_new_language_is_started_from_its_code(tmp_path, source):
    catalogues.update(file := tmp_path / "pl.po", source)
    started = catalogues.read(file)
    assert (len(started), started.num_plurals) == (len(source), 3)
    assert file.with_suffix(".mo").exists()

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elocalc.model.languages import is_bye, is_stand_in, is_unknown, meanings
from elocalc.model.names import fold


@pytest.mark.parametrize(
    ("name", "folded"),
    [
        ("Gähler,Jörg", "gahler jorg"),
        ("  O'NEILL,  Seán ", "oneill sean"),
        ("Łukasz Søren-Weiß", "lukasz soren weiss"),
        ("İpek Yıldız", "ipek yildiz"),
        ("Петров, Иван", "петров иван"),
    ],
)
def test_fold(name, folded):
    assert fold(name) == folded


@given(st.text(st.characters(max_codepoint=0x17F, categories=["L", "Z", "P"])))
def test_fold_ignores_case_and_is_final(name):
    assert fold(name.lower()) == fold(name) == fold(fold(name))


_STAND_INS = st.sampled_from(sorted({*meanings("byes"), *meanings("unknown"), "", "?"}))
_AROUND = st.text("½1/2 0.5-(é)Nx", max_size=4)


@given(_AROUND, _STAND_INS, _AROUND)
def test_the_quick_test_for_a_stand_in_misses_none(before, word, after):
    name = before + word.title() + after
    assert is_stand_in(name) == (is_bye(name) or is_unknown(name))

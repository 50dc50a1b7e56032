import pytest
from hypothesis import given
from hypothesis import strategies as st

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

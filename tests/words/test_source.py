import pytest

from tests.words import bare


def test_the_source_has_no_bare_english():
    assert list(bare.bare_words()) == []


@pytest.mark.parametrize(
    ("find", "text"),
    [
        (bare.in_python, 'label = f"{count} games left"'),
        (bare.in_template, '<button aria-label="Close">×</button>'),
        (bare.in_script, 'notify("That did not work.");'),
    ],
)
def test_the_finder_sees_bare_english(find, text):
    assert list(find(text))

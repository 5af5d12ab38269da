import pytest

from lexreader import i18n


@pytest.fixture
def spoken(monkeypatch):
    def spoken(**variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))
        return i18n.language.__wrapped__()

    return spoken


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "sk:cs_CZ:en"}, "cs"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "en_GB:de"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_it_follows_the_system(spoken, variables, expected):
    assert spoken(**variables) == expected


def test_a_choice_wins_until_it_is_taken_back(spoken):
    i18n.choose_language("pl")
    assert spoken(LANGUAGE="it") == "pl"
    i18n.choose_language(None)
    assert spoken(LANGUAGE="it") == "it"

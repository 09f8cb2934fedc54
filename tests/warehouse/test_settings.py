import pytest

from courtcast.warehouse.errors import CourtcastError
from courtcast.warehouse.settings import load_settings


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return (tmp_path / "courtcast.toml").write_text


def test_what_the_file_leaves_out_keeps_its_default(write):
    write('warehouse = "tennis.duckdb"\n[fetch]\nsince = 2010')
    settings = load_settings()
    assert (settings.warehouse, settings.fetch.since, settings.fetch.folder) == (
        "tennis.duckdb",
        2010,
        "courtcast-data",
    )


def test_a_path_may_start_at_home(write, monkeypatch):
    monkeypatch.setenv("HOME", "/home/ada")
    write('warehouse = "~/tennis.duckdb"')
    assert load_settings().warehouse == "/home/ada/tennis.duckdb"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("warehous = 'x'", "no setting warehous. Did you mean warehouse"),
        ("[fetch]\nsinse = 1", "no setting fetch.sinse"),
        ("[fetch]\nsince = '2010'", "fetch.since must be of type int"),
        ("fetch = true", "must be a table"),
        ("warehouse = ''", "warehouse is empty"),
        ("[columns]\nSieger = 'winer'", "maps Sieger to 'winer'.*Did you mean winner"),
        ("[columns]\nwinner = 'Sieger'", 'Write "Sieger" = "winner"'),
        ("warehouse = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named(write, text, words):
    write(text)
    with pytest.raises(CourtcastError, match=words):
        load_settings()

"""Names from real feeds, against invented results for the professionals whom they mean."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.dbt_project.cleaning.invented_rows import plain, sackmann, workbook

DAY = date(2022, 10, 3)
MEN = {
    "Carlos Alcaraz": ["Alcaraz"],
    "Jannik Sinner": ["Sinner", "SINNER, Jannik", "JannikSinner", "J. Sinner (ITA)"],
    "Martin Damm": ["Damm M."],
    "Adolfo Daniel Vallejo": ["Daniel Vallejo", "Vallejo D."],
    "Diego Schwartzman": ["Diego Sebastian Schwartzman"],
    "Taylor Fritz": ["Harry Fritz Taylor", "Taylor Harry Fritz"],
    "Juan Alejandro Hernandez Serrano": ["Hernandez Serrano Juan"],
    "Jaume Munar": ["Jaume Antoni Munar Clar"],
    "J J Wolf": ["Jeff Wolf", "John Wolf Jeffrey", "JJ Wolf"],
    "Pedro Martinez": ["Martinez P."],
    "Thiago Monteiro": ["Moura Monteiro Thiago"],
    "Brandon Nakashima": ["Nakashima B."],
    "Nikolas Sanchez Izquierdo": ["Nikolas Sanchez Izquier"],
    "Stan Wawrinka": ["Stanislas Wawrinka"],
    "Jan Lennard Struff": ["Struff J-L.", "Jan-Lennard Struff"],
    "Tomas Martin Etcheverry": ["Tomas Etcheverry"],
    "Coleman Wong": ["Wong C."],
    "Tommy Paul": ["Thomas Paul"],
    "Novak Djokovic": ["Đoković", "Novak Djokovich"],
    "Daniil Medvedev": ["Даниил Медведев"],
    "Christopher Oconnell": ["O'Connell C.", "Christopher O Connell"],
    "Alex De Minaur": ["Deminaur A."],
    **{name: [] for name in ("Tomas Barrios Vera", "Felipe Meligeni Alves", "Francisco Cerundolo")},
    "Juan Manuel Cerundolo": ["Cerundolo J.M."],
}
WOMEN = {
    "Sloane Stephens": ["A. Stephens Sloane"],
    "Jaqueline Cristian": ["Adina Cristian Jaqueline"],
    "Alexandra Cadantu Ignatik": ["Alexandra Ignatik"],
    "Aleksandra Krunic": ["Alexandra Krunic"],
    "Alison Riske Amritraj": ["Alison Riske"],
    "Carolina Alves": ["Alves Carolina Meligeni"],
    "Jodie Burrage": ["Anna Burrage Jodie"],
    "Leylah Fernandez": ["Annie Fernandez Leylah"],
    "Jil Teichmann": ["Belen Teichmann Jil"],
    "Daria Kasatkina": ["Darya Kasatkina"],
    "Raluka Serban": ["Georgiana Serban Raluca"],
    "Greet Minnen": ["Greetje Minnen"],
    "Maria Fernanda Herazo Gonzalez": ["Herazo Gonzalez Maria"],
    "Irina Camelia Begu": ["Irina Begu"],
    "Lesia Tsurenko": ["Lesya Tsurenko"],
    "Liudmila Samsonova": ["Ludmilla Samsonova"],
    "Irina Bara": ["Maria Bara Irina"],
    "Nastasja Schunk": ["Mariana Schunk Nastasja"],
    "Sorana Cirstea": ["Sorana-Mihaela Cirstea"],
    "Storm Hunter": ["Storm Sanders"],
    "Tatjana Maria": ["Tatiana Maria"],
    "Bianca Andreescu": ["Vanessa Andreescu Bianca"],
    "Victoria Azarenka": ["Viktoria Azarenka"],
    "Viktoria Hruncakova": ["Viktoria Kuzmova"],
    "Xin Yu Wang": ["Xinyu Wang"],
    "Camila Osorio": ["Osorio Serrano Maria"],
    **{name: [] for name in ("Coco Gauff", "Peangtarn Plipuech", "Xiyu Wang")},
}
RETIRED = ["Martin Sinner", "Daniel Vallejo", "Emilio Benfele Alcaraz", "Ricardo Munar"]
AT_ITF_EVENTS = ["Bryce Nakashima", "Pablo Martinez", "Chun Wong", "Mateus Alves"]
FORMER_NAMES = {
    "Storm Hunter": "Sanders S.",
    "Viktoria Hruncakova": "Kuzmova V.",
    "Camila Osorio": "Osorio Serrano M.C.",
}


def weeks(names, tour="atp", last=DAY, count=3, event="Elmby", **cells):
    for week in range(count):
        monday = (last - timedelta(weeks=week + 1)).isoformat()
        for number, name in enumerate(names):
            opponent, score = (
                f"Sparring Partner{chr(97 + number % 26) * (1 + number // 26)}x",
                f"6-{number % 5} 6-{week}",
            )
            yield sackmann(name, opponent, monday, f"{event}{week}", tour, **{"score": score} | cells)
            if name in FORMER_NAMES:
                yield workbook(FORMER_NAMES[name], f"{opponent[9:]} S.", monday, f"{event}{week}", score, tour)


@pytest.fixture(scope="module")
def resolver(load):
    return load(
        *weeks(MEN),
        *weeks(WOMEN, "wta"),
        *weeks(RETIRED, last=date(2003, 5, 12)),
        *weeks(AT_ITF_EVENTS, event="M15 Firton", tourney_level="15"),
    ).resolver()


def read(resolver, text, tour=None, day=DAY, level=None):
    return resolver.read([text], day, tour, level=level).players[0]


@pytest.mark.parametrize(("tour", "players"), [("atp", MEN), ("wta", WOMEN)])
def test_a_feed_s_spelling_is_the_player_meant(resolver, tour, players):
    meant = {text: name for name, spellings in players.items() for text in (name, *spellings)}
    assert {text: (found := read(resolver, text, tour)).player and found.player.name for text in meant} == meant


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Barrios Vera Marcelo", "Tomas Barrios Vera"),
        ("Meligeni Rodrigues Alves", "Felipe Meligeni Alves"),
        ("Cori Gauff", "Coco Gauff"),
        ("Peangthan Pliphuech", "Peangtarn Plipuech"),
        ("Jannik Sinnner", "Jannik Sinner"),
        ("Jakob Sinner", "Jannik Sinner"),
        ("Carlos Alcarez", "Carlos Alcaraz"),
    ],
)
def test_a_guess_is_refused_with_the_likeliest_player_first(resolver, text, name):
    reading = read(resolver, text)
    assert (reading.player, reading.options[0].name) == (None, name)
    assert f"courtcast alias '{text}' {reading.options[0].player_id}" in reading.fault


@pytest.mark.parametrize(
    ("text", "names"),
    [("Cerundolo", "Francisco Cerundolo, Juan Manuel Cerundolo"), ("Wang X.", "Xin Yu Wang, Xiyu Wang")],
)
def test_two_who_are_as_likely_are_a_doubt(resolver, text, names):
    reading = read(resolver, text)
    assert reading.player is None and sorted(player.name for player in reading.options) == names.split(", ")


def test_the_day_and_the_level_choose_between_namesakes(resolver):
    assert read(resolver, "Sinner", day=date(2003, 5, 1)).player.name == "Martin Sinner"
    assert read(resolver, "Daniel Vallejo", day=date(2003, 5, 1)).player.name == "Daniel Vallejo"
    assert read(resolver, "Nakashima B.", level="itf").player.name == "Bryce Nakashima"
    assert read(resolver, "Nakashima B.").is_loose and not read(resolver, "Damm M.").is_loose


def test_the_opponent_tells_the_tour(resolver):
    assert resolver.read(["Alves", "Gauff"], DAY).players[0].player.name == "Carolina Alves"


@pytest.mark.parametrize("text", ["Ivo Newman", "Anna Maria Fedotova", "Martin Carlos Lopez"])
def test_a_debutant_is_nobody_else(resolver, text):
    reading = read(resolver, text)
    assert (reading.player, reading.fault) == (None, None)


def test_names_in_other_scripts_are_found_and_kept_apart(load):
    names = ["张伟", "章伟", "राहुल शर्मा", "김민수", "Пётр Иванов", "Player 12", "Player 1", "Bob"]
    club = load(*(plain(*names[at : at + 2]) for at in range(0, 8, 2))).resolver()
    assert [read(club, name).player.name for name in names] == names


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.sampled_from([name for name in (*MEN, *WOMEN) if name != "J J Wolf"]), st.data())
def test_order_case_hyphens_and_accents_never_change_the_player(resolver, name, data):
    words = data.draw(st.permutations(name.split()))
    text = data.draw(st.sampled_from([" ", "-", "  ", "\u00a0"])).join(words)
    text = data.draw(st.sampled_from([str.upper, str.lower, str]))(text.translate(str.maketrans("aec", "áèč")))
    assert read(resolver, text).player.name == name


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=40))
def test_any_text_gets_an_answer(resolver, text):
    resolved = resolver.read([text], DAY, title=text)
    [reading] = resolved.players
    assert not (reading.player and reading.fault) and (resolved.edition is None or resolved.unknown_event is None)

"""The file layouts that courtcast reads. A file is recognised by its header, never by its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Layout:
    """One kind of file, and the `raw` table of the same name that holds its rows.

    Column names are headers in lower case with `_` for spaces. Cells under any other header are kept
    in the table's `other_cells` map. So are those of the `extra_columns`, which are known, and so are
    not reported as ignored. Of several headers for one column, the user's `mapping` comes first, then
    the column's own name, then the `aliases` in order.
    """

    name: str
    source: str
    columns: tuple[str, ...]
    required: frozenset[str]
    date_columns: tuple[str, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    needs_tour: bool = False
    extra_columns: tuple[str, ...] = ()
    mapping: Mapping[str, str] = field(default_factory=dict)
    # Another set of required columns for a layout that is listed before. Much else comes close to these.
    is_variant: bool = False
    # For a sheet whose own columns are given back.
    keeps_written_columns: bool = False


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _both(prefixes: str, names: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for prefix in prefixes.split() for name in names.split())


def with_variants(layout: Layout, *required: str) -> tuple[Layout, ...]:
    return (layout, *(replace(layout, required=frozenset(_names(text)), is_variant=True) for text in required))


def aliases_of(headers: Mapping[str, str]) -> dict[str, str]:
    """From each column's other headers, with spaces between them."""
    return {alias: column for column, aliases in headers.items() for alias in _names(aliases)}


def _plain_aliases() -> dict[str, str]:
    """Case, spaces and punctuation do not count in a header, so `rank1` stands for `Rank_1` too."""
    others = {
        "date": "match_date",
        "tourney_date": "tournament_date",
        "tournament": "event tourney_name tournament_name tourney event_name",
        "level": "series tier tourney_level tournament_level",
        "surface": "court_surface",
        "court": "indoor_outdoor court_type",
        "indoor": "is_indoor",
        "round": "round_name",
        "score": "final_score match_score",
        "comment": "status",
        "winner": "winner_name match_winner winner_code",
        "loser": "loser_name",
        "player1_won": "p1_won player1_win player1_wins p1_win home_won home_win",
    }
    sides = {"winner": "winner w", "loser": "loser l", "1": "1 player1 p1 home player_a a"}
    sides["2"] = "2 player2 p2 away player_b b"
    measures = {"odds": "odds odd", "rank": "rank ranking", "rank_points": "rank_points pts points"}
    for side, marks in sides.items():
        for measure, words in measures.items():
            column = f"{measure}{side}" if side.isdigit() else f"{side}_{measure}"
            others[column] = " ".join(
                f"{mark}_{word} {word}_{mark}" for word in _names(words) for mark in _names(marks)
            )
    for number, place, letter in (("1", "home", "a"), ("2", "away", "b")):
        others[f"player{number}"] = (
            f"player{number}_name p{number}_name name{number} p{number} player_{letter} "
            f"{place}_player player_{place} {place}_name {place} {place}_team"
        )
    return aliases_of(others)


_SERVE_COUNTS = _both("w l", "ace df svpt 1stin 1stwon 2ndwon svgms bpsaved bpfaced")
_EVENT_MATCH_COLUMNS = (
    *_names("tourney_id tourney_name surface draw_size tourney_level tourney_date match_num"),
    *_names("score best_of round minutes"),
    *_both("winner loser", "id seed entry name hand ht ioc age rank rank_points"),
    *_SERVE_COUNTS,
)
_EVENT_MATCH_REQUIRED = frozenset(_names("tourney_id tourney_date round winner_id winner_name loser_id loser_name"))

# The first layout whose required columns are all present wins, so the more specific come first.
LAYOUTS = (
    Layout(
        name="tml_matches",
        source="tml",
        columns=(*_EVENT_MATCH_COLUMNS, "indoor"),
        required=_EVENT_MATCH_REQUIRED | {"indoor"},
        extra_columns=("tour",),
        date_columns=("tourney_date",),
        needs_tour=True,
    ),
    Layout(
        name="tml_players",
        source="tml",
        columns=_names("id player atpname birthdate hand ioc"),
        required=frozenset(_names("id player birthdate ioc")),
        date_columns=("birthdate",),
        needs_tour=True,
        extra_columns=_names("weight height turnedpro birthplace coaches backhand"),
    ),
    Layout(
        name="sackmann_matches",
        source="sackmann",
        columns=_EVENT_MATCH_COLUMNS,
        required=_EVENT_MATCH_REQUIRED,
        extra_columns=("tour",),
        date_columns=("tourney_date",),
        needs_tour=True,
    ),
    Layout(
        name="sackmann_players",
        source="sackmann",
        columns=_names("player_id name_first name_last hand dob ioc height wikidata_id"),
        required=frozenset(_names("player_id name_first name_last dob")),
        date_columns=("dob",),
        needs_tour=True,
    ),
    Layout(
        name="sackmann_rankings",
        source="sackmann",
        columns=_names("ranking_date rank player points tours"),
        required=frozenset(_names("ranking_date rank player")),
        date_columns=("ranking_date",),
        needs_tour=True,
    ),
    Layout(
        name="valuebetennis_matches",
        source="valuebetennis",
        columns=(
            *_names("match_id date tournoi tournoi_id categorie genre surface tour"),
            *_names("joueur1 joueur1_id joueur2 joueur2_id vainqueur_id score duree_min"),
            *_both("cote1 cote2", "ouverture cloture"),
        ),
        required=frozenset(_names("date genre joueur1 joueur1_id joueur2 joueur2_id vainqueur_id")),
        date_columns=("date",),
    ),
    *with_variants(
        Layout(
            name="tennis_data_matches",
            source="tennis-data",
            columns=(
                *_names("atp wta location tournament date series court surface round best_of winner loser"),
                *_names("wrank lrank wpts lpts w1 l1 w2 l2 w3 l3 w4 l4 w5 l5 wsets lsets comment"),
            ),
            required=frozenset(_names("location date round winner loser w1 l1")),
            date_columns=("date",),
            aliases={"tier": "series"},
            needs_tour=True,
            extra_columns=_names("tier tour score"),
        ),
        "location date round winner loser series wsets lsets",
        "location date round winner loser series wrank lrank",
    ),
    *with_variants(
        Layout(
            name="plain_matches",
            source="plain",
            columns=(
                *_names("date tour tournament level surface round best_of winner loser score"),
                *_both("winner loser", "odds rank"),
            ),
            required=frozenset(_names("date winner loser")),
            date_columns=("date", "tourney_date"),
            aliases=_plain_aliases(),
            extra_columns=(
                *_names("tourney_date tier court indoor comment minutes player1_won"),
                *(f"{name}{side}" for name in _names("player odds rank rank_points") for side in (1, 2)),
                *_both("winner loser", "rank_points entry hand ioc age"),
                *_SERVE_COUNTS,
            ),
        ),
        "tourney_date winner loser",
        *(f"{day} player1 player2 {won}" for day in ("date", "tourney_date") for won in ("winner", "player1_won")),
    ),
    Layout(
        name="placed_bets",
        source="bets",
        columns=_names(
            "date tour pick opponent player1 player2 pairing market games_line odds stake bookmaker outcome"
        ),
        required=frozenset(_names("date pick odds stake")),
        date_columns=("date",),
        aliases=aliases_of(
            {
                "date": "match_date day bet_date placed_at placed date_placed",
                "pick": "selection bet_on backed bet player side",
                "opponent": "against",
                "player1": "home home_team",
                "player2": "away away_team",
                "pairing": "match fixture matchup",
                "market": "bet_type type",
                "games_line": "line handicap total",
                "odds": "price odds_taken",
                "stake": "amount wager staked",
                "bookmaker": "book bookie sportsbook",
                "outcome": "result status",
            }
        ),
    ),
    Layout(
        name="identity_overrides",
        source="overrides",
        columns=_names("player_id same_as"),
        required=frozenset(_names("player_id same_as")),
    ),
)

LAYOUTS_BY_NAME = {layout.name: layout for layout in LAYOUTS if not layout.is_variant}


def layouts_with(mapping: Mapping[str, str]) -> list[Layout]:
    """`mapping` gives the plain layout's column for each of the user's headers, or '' for one to leave unread."""
    return [replace(layout, mapping=mapping) if layout.source == "plain" else layout for layout in LAYOUTS]

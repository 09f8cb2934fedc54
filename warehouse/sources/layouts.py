"""The file layouts that courtcast reads. A file is recognised by its header, never by its name."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Layout:
    """One kind of file, and the `raw` table of the same name that holds its rows.

    Column names are headers in lower case with `_` for spaces. Cells under any other header are kept
    in the table's `other_cells` map.
    """

    name: str
    source: str
    columns: tuple[str, ...]
    required: frozenset[str]
    date_columns: tuple[str, ...] = ()
    aliases: dict[str, str] = field(default_factory=dict)
    needs_tour: bool = False


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _both(prefixes: str, names: str) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for prefix in prefixes.split() for name in names.split())


_EVENT_MATCH_COLUMNS = (
    *_names("tourney_id tourney_name surface draw_size tourney_level tourney_date match_num"),
    *_names("score best_of round minutes"),
    *_both("winner loser", "id seed entry name hand ht ioc age rank rank_points"),
    *_both("w l", "ace df svpt 1stin 1stwon 2ndwon svgms bpsaved bpfaced"),
)
_EVENT_MATCH_REQUIRED = frozenset(_names("tourney_id tourney_date round winner_id winner_name loser_id loser_name"))

# The first layout whose required columns are all present wins, so the more specific come first.
LAYOUTS = (
    Layout(
        name="tml_matches",
        source="tml",
        columns=(*_EVENT_MATCH_COLUMNS, "indoor"),
        required=_EVENT_MATCH_REQUIRED | {"indoor"},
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
    ),
    Layout(
        name="sackmann_matches",
        source="sackmann",
        columns=_EVENT_MATCH_COLUMNS,
        required=_EVENT_MATCH_REQUIRED,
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
    ),
    Layout(
        name="plain_matches",
        source="plain",
        columns=(
            *_names("date tour tournament level surface round best_of winner loser score"),
            *_both("winner loser", "odds rank"),
        ),
        required=frozenset(_names("date winner loser")),
        date_columns=("date",),
        aliases={"odds_winner": "winner_odds", "odds_loser": "loser_odds", "event": "tournament"},
    ),
    Layout(
        name="identity_overrides",
        source="overrides",
        columns=_names("player_id same_as"),
        required=frozenset(_names("player_id same_as")),
    ),
)

LAYOUTS_BY_NAME = {layout.name: layout for layout in LAYOUTS}

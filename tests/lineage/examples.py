"""Features that a user might write. Each gives `match_id`, `side` and `x`; `@name` stands for `ref('name')`."""

import re
from dataclasses import replace

from courtcast.lineage.project import Column, Model, read_project

SELECT = "select s.match_id, s.side,"
SIDES = "from @match_sides as s"
SAME_PLAYER = "h.player_id = s.player_id"
EARLIER = f"{SAME_PLAYER} and s.played_order > h.known_order"
CAREER = "partition by player_id order by known_order"


def as_of(value, condition=EARLIER, window=""):
    return f"""
        with states as (select match_id, player_id, known_order, {value} as x from @player_results {window})
        {SELECT} h.x {SIDES} asof left join states as h on {condition}
    """


def grouped(value, condition, table="@player_results"):
    return f"{SELECT} {value} as x {SIDES} left join {table} as h on {condition} group by s.match_id, s.side"


def subquery(query):
    return f"{SELECT} ({query}) as x {SIDES}"


# The SQL and a part of the reason given. The experiments must catch these too.
LEAKS = {
    "own_result": (
        f"{SELECT} h.player1_won::int as x {SIDES} join @matches as h on h.match_id = s.match_id",
        "match's own row",
    ),
    "own_statistics": (
        f"{SELECT} h.winner_aces as x {SIDES} left join @serve_statistics as h using (match_id)",
        "match's own row",
    ),
    "frame_with_the_current_row": (
        f"""
        with form as (
            select match_id, player_id, avg(has_won::int) over ({CAREER} rows 9 preceding) as x from @player_results
        )
        {SELECT} h.x {SIDES} left join form as h on h.match_id = s.match_id and {SAME_PLAYER}
        """,
        "match's own row",
    ),
    "lead": (as_of(f"lead(games_won) over ({CAREER})"), "`lead` reads later rows"),
    "negative_lag": (as_of(f"lag(games_won, -1) over ({CAREER})"), "negative or computed offset"),
    "negative_lag_as_text": (as_of(f"lag(games_won, '-1') over ({CAREER})"), "negative or computed offset"),
    "following_frame": (
        as_of(f"sum(games_won) over ({CAREER} rows between 1 preceding and 1 following)"),
        "frame reaches later rows",
    ),
    "descending_order": (as_of(f"sum(games_won) over ({CAREER} desc)"), "not ordered by `known_order` ascending"),
    "career_average": (as_of("avg(games_won) over (partition by player_id)"), "not ordered by `known_order`"),
    "named_window": (
        as_of(
            "sum(games_won) over ahead",
            window=f"window career as ({CAREER}), ahead as (career rows between current row and unbounded following)",
        ),
        "frame reaches later rows",
    ),
    "interpolation": (as_of(f"fill(if(has_won, games_won * 1.0, null)) over ({CAREER})"), "fill"),
    "whole_history_aggregate": (
        f"""
        with careers as (select player_id, avg(has_won::int) as x from @player_results group by player_id)
        {SELECT} h.x {SIDES} left join careers as h on {SAME_PLAYER}
        """,
        "aggregates over the whole history",
    ),
    "whole_history_scaling": (
        f"{SELECT} elo - avg(elo) over () as x from @elo_features as s",
        "window runs over other matches",
    ),
    "mean_of_all_events": (
        f"{SELECT} h.x {SIDES} cross join (select mean(series) as x from @events) as h",
        "aggregates over the whole history",
    ),
    "non_strict_as_of": (as_of("games_won", f"{SAME_PLAYER} and s.played_order >= h.known_order"), "not strict"),
    "shifted_clock": (as_of("games_won", f"{SAME_PLAYER} and s.played_order + 100 > h.known_order"), "later ones"),
    "inclusive_between": (
        grouped("sum(h.games_won)", f"{SAME_PLAYER} and h.known_order between s.played_order - 900 and s.played_order"),
        "not strict",
    ),
    "ored_condition": (
        grouped("sum(h.games_won)", f"{SAME_PLAYER} and (s.played_order > h.known_order or h.event_id = s.event_id)"),
        "later ones",
    ),
    "same_day": (grouped("sum(h.games_won)", f"{SAME_PLAYER} and h.match_date <= s.match_date"), "later ones"),
    "plays_the_next_round": (
        subquery(f"select count(*) from @match_sides as h where {SAME_PLAYER} and h.played_order > s.played_order"),
        "other matches",
    ),
    "only_rows_that_won": (
        f"{SELECT} 1 as x {SIDES} semi join (from @player_results where has_won) as h using (match_id, player_id)",
        "match's own row",
    ),
    "subquery_without_time": (
        subquery(f"select sum(games_won) from @player_results as h where {SAME_PLAYER}"),
        "later ones",
    ),
    "lateral_without_time": (
        f"{SELECT} l.x {SIDES}, lateral (select sum(aces) as x from @player_results as h where {SAME_PLAYER}) as l",
        "later ones",
    ),
    "later_editions": (grouped("count(*)", "h.venue_key = s.venue_key", "@events"), "appear only later"),
    "analytics_view": (
        f"{SELECT} h.player1_won::int as x {SIDES} join @analytics_matches as h using (match_id)",
        "no dbt model",
    ),
}

# Leaks that rewriting the core tables cannot show, and SQL that cannot be followed.
OTHER_REFUSALS = {
    "as_of_limited_too_late": (
        as_of("games_won", f"{SAME_PLAYER} and s.played_order >= h.known_order")
        + "where s.played_order > h.known_order",
        "not strict",
    ),
    "hindsight_birth_date": (
        f"{SELECT} year(h.birth_date) as x {SIDES} join @players as h using (player_id)",
        "hindsight",
    ),
    "hindsight_through_a_history": (
        as_of("year(birth_date)", window="join @players using (player_id)"),
        "hindsight",
    ),
    "chained_call": (
        f"{SELECT} h.birth_date.year() as x {SIDES} join @players as h using (player_id)",
        "function(column)",
    ),
    "raw_table": (subquery("select count(*) from raw.sackmann_matches"), "no dbt model"),
    "linking_table": (grouped("count(*)", "h.match_id = s.match_id", "@merged_matches"), "when its rows became known"),
    "table_without_ref": (f"{SELECT} 1 as x from features.match_sides as s", "write ref('match_sides')"),
    "columns_expression": (f"{SELECT} columns('played.*') as x {SIDES}", "name the columns"),
    "table_function": (subquery("select count(*) from query_table('core.matches')"), "does not understand reading"),
    "macro_of_the_user": (f"{SELECT} winner_of(s.match_id) as x {SIDES}", "not a pure function"),
    "the_day_of_the_build": (f"{SELECT} current_date - s.match_date as x {SIDES}", "differ from one build"),
    "recursion": (f"with recursive h as (select 1 as x) {SELECT} h.x {SIDES}, h", "recursive"),
    "no_sql": ("select from where (", "does not understand"),
}

SAFE = {
    "running_total": as_of(f"sum(games_won) over ({CAREER})"),
    "trailing_range": as_of(f"sum(games_won) over ({CAREER} range between 30 * 100 preceding and current row)"),
    "named_window": as_of("sum(games_won) over career", window=f"window career as ({CAREER})"),
    "our_history": f"{SELECT} h.wins as x {SIDES} asof left join @form_history as h on {EARLIER}",
    "range_join": grouped("avg(h.has_won::int)", f"{EARLIER} and h.surface = s.surface"),
    "between": grouped(
        "count(h.has_won)", f"{SAME_PLAYER} and h.known_order between s.played_order - 3000 and s.played_order - 1"
    ),
    "time_in_where": f"""
        {SELECT} sum(h.minutes) as x {SIDES} join @player_results as h on {SAME_PLAYER}
        where h.known_order < s.played_order and h.event_id = s.event_id group by 1, 2
    """,
    "of_the_opponent": grouped("count(h.has_won)", "h.player_id = s.opponent_id and h.known_order < s.played_order"),
    "subquery": subquery(f"select mean(games_won) from @player_results as h where {EARLIER}"),
    "exists": f"{SELECT} exists (from @player_results as h where {EARLIER} and h.has_retired)::int as x {SIDES}",
    "last_five": subquery(f"""
        select avg(games_won)
        from (select games_won from @player_results as h where {EARLIER} order by known_order desc, match_id limit 5)
    """),
    "lateral": f"""
        {SELECT} l.x {SIDES}
        left join lateral (select max(aces) as x from @player_results as h where {EARLIER}) as l on true
    """,
    "qualify": f"""
        {SELECT} h.minutes as x {SIDES} left join @player_results as h on {EARLIER}
        qualify row_number() over (partition by s.match_id, s.side order by h.known_order desc, h.match_id) = 1
    """,
    "event_by_id": f"{SELECT} h.series as x {SIDES} left join @events as h using (event_id)",
    "event_in_list": f"{SELECT} (event_id in (select event_id from @events where level = 'slam'))::int as x {SIDES}",
    "own_table_of_values": f"""
        {SELECT} h.x {SIDES} left join (values ('clay', 0.7), ('grass', 1.3)) as h (surface, x) using (surface)
    """,
    "from_our_feature": f"{SELECT} ln(elo) as x from @elo_features as s",
}


def built_project(connection):
    return read_project(
        connection.execute("from lineage.model_definitions").fetchall(),
        connection.execute("from lineage.pure_functions").fetchall(),
    )


def compiled(project, sql):
    def relation(found):
        return f"{project.models[found[1]].schema}.{found[1]}" if found[1] in project.models else "analytics.matches"

    return re.sub(r"@(\w+)", relation, sql)


def with_feature(project, sql, **settings):
    """The project with the model `mine` as its only feature group, as dbt would have compiled it."""
    columns = dict.fromkeys(["match_id", "side", "x"], Column())
    mine = Model("mine", "features", compiled(project, sql), columns, tuple(re.findall(r"@(\w+)", sql)), **settings)
    table = Model(
        "match_features",
        "features",
        """
        select spine.match_id, cast(mine.x as float) as player1_x from features.match_spine as spine
        left join features.mine as mine on spine.match_id = mine.match_id and mine.side = 1
        """,
        dict.fromkeys(["match_id", "player1_x"], Column()),
        ("match_spine", "mine"),
    )
    return replace(project, models={**project.models, "mine": mine, "match_features": table})

"""Professional knockout draws: signs of a match that is doubled or misdated, and so could see its own result.

The build sets such matches aside. A few in a season are the sources' usual slips, and stop nothing. Many mean that a
file was misread, or that the build has let them through.
"""

from collections.abc import Iterator

from duckdb import DuckDBPyConnection

from courtcast.expectations.suite import Suite

SLACK_MATCHES = 20
MOST_FAULTY_SHARE = 0.03

_ROUNDS = ["Q1", "Q2", "Q3", "Q4", "Q5", "R256", "R128", "R64", "R32", "R16", "QF", "SF", "F"]
_KNOCKOUTS = f"""(
    select *, list_position({_ROUNDS}, round) as round_number from analytics.matches
    where tour in ('atp', 'wta') and level <> 'team' and player1_won is not null and round_number is not null
    window edition as (partition by season, event_id)
    -- Anything longer is a league, or several events under one name.
    qualify max(match_date) over edition - min(match_date) over edition <= 28
)"""
_CAREERS = f"""
    select
        tour,
        season,
        min(match_id) as match_id,
        count(*) - count(distinct hash(opponent_id)) > 0 as meets_twice,
        coalesce(min(round_number) filter (not has_won) < max(round_number), false) as plays_on,
        arg_max(match_date, round_number) < arg_min(match_date, round_number) as goes_backwards
    from (
        select
            tour, season, match_id, event_id, is_qualifying, round_number, match_date,
            unnest([player1_id, player2_id]) as player_id,
            unnest([player2_id, player1_id]) as opponent_id,
            unnest([player1_won, not player1_won]) as has_won
        from {_KNOCKOUTS}
    )
    group by tour, season, event_id, is_qualifying, player_id
"""
_FAULTS = {
    "meets_twice": ("event_id", "meet the same opponent twice in a knockout draw"),
    "plays_on": ("player1_won", "play on after losing"),
    "goes_backwards": ("match_date", "play their last round of an event before their first"),
}


def draw_suites(connection: DuckDBPyConnection) -> Iterator[Suite]:
    counts = ", ".join(
        f"count_if({fault})::bigint as {fault}, min(match_id) filter ({fault}) as {fault}_example" for fault in _FAULTS
    )
    seasons = connection.execute(f"""
        select *, ({MOST_FAULTY_SHARE} * (entries + set_aside))::bigint + {SLACK_MATCHES} as allowed
        from (
            select * replace (coalesce(entries, 0) as entries, coalesce(set_aside, 0) as set_aside)
            from (select tour, season, count(*) as entries, {counts} from ({_CAREERS}) group by tour, season)
            full join (
                -- A row that may repeat a kept match does no harm, however many there are.
                select tour, season, count(*) as set_aside, min(match_id) as set_aside_example
                from analytics.set_aside_matches
                where kept_match_id is null and tour in ('atp', 'wta')
                group by all
            ) using (tour, season)
        )
        order by all
    """).df()
    limit = f"At most {SLACK_MATCHES} and {MOST_FAULTY_SHARE:.0%} of a season's"
    draws = Suite("knockout_draws", "analytics.matches", ["tour", "season"], seasons)
    for fault, (column, words) in _FAULTS.items():
        draws.at_most(column, f"{limit} entrants {words}.", fault, "allowed", [f"{fault}_example"])
    yield draws
    set_aside = Suite("set_aside_matches", "analytics.set_aside_matches", draws.keys, seasons)
    sentence = f"{limit} matches are set aside for breaking their draw."
    set_aside.at_most("reason", sentence, "set_aside", "allowed", ["set_aside_example"])
    yield set_aside

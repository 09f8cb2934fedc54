-- For one player in fifty, each rating is the one before it plus K * (result - expected result), summed
-- over the matches that became known at that moment. The weighted rating scales that by the winner's games.
{% set elo = var('elo') %}
{% set weights = {'elo': '1', 'weighted_elo': 'results.winner_game_share'} %}

with sides as (
    select
        known_order,
        winner_game_share,
        unnest([winner_number, loser_number]) as player_number,
        unnest([loser_number, winner_number]) as opponent_number,
        unnest([true, false]) as has_won
    from {{ ref('rating_inputs') }}
),

results as (
    select
        players.player_id,
        opponents.player_id as opponent_id,
        sides.known_order,
        sides.has_won,
        sides.winner_game_share,
        rank() over (partition by players.player_id order by sides.known_order) - 1 as earlier_matches
    from sides
    inner join {{ ref('players') }} as players on sides.player_number = players.player_number
    inner join {{ ref('players') }} as opponents on sides.opponent_number = opponents.player_number
    where sides.player_number % 50 < 1
),

expected as (
    select
        {% for rating, weight in weights.items() %}
            {% set own = 'coalesce(own.' ~ rating ~ ', ' ~ elo['start'] ~ ')' %}
            {% set theirs = 'coalesce(theirs.' ~ rating ~ ', ' ~ elo['start'] ~ ')' %}
            min({{ own }}) + sum(
                {{ weight }} * {{ elo['k_scale'] }}
                / power(results.earlier_matches + {{ elo['k_offset'] }}, {{ elo['k_shape'] }})
                * (cast(results.has_won as integer) - 1 / (1 + power(10, ({{ theirs }} - {{ own }}) / 400)))
            ) as {{ rating }},
        {% endfor %}
        results.player_id,
        results.known_order
    from results
    asof left join {{ ref('elo_history') }} as own
        on results.player_id = own.player_id and results.known_order > own.known_order
    asof left join {{ ref('elo_history') }} as theirs
        on results.opponent_id = theirs.player_id and results.known_order > theirs.known_order
    group by results.player_id, results.known_order
)

select expected.*
from expected
left join {{ ref('elo_history') }} as stored
    on expected.player_id = stored.player_id and expected.known_order = stored.known_order
-- Ratings are stored as 32-bit floats.
where not coalesce(abs(expected.elo - stored.elo) + abs(expected.weighted_elo - stored.weighted_elo) < 0.01, false)

{% set prefixes = ['', 'informed_'] %}

with constants as (
    {{ constants_by_tour(ref('filter_constants'), [
        'form_days', 'form_sd', 'absence_form_loss', 'absence_sd', 'start_challenger', 'start_sd', 'ranked_start',
        'ranked_start_sd', 'rank_slope', 'rank_pull', 'unseen_climb',
        'points_scale', 'best_of_five_factor', 'forecast_scale', 'caution',
        'free_days', 'longest_absence', 'most_years', 'unranked_rank', 'par_rank',
    ]) }}
),

-- The state after the last match, carried forward to this one's day and court, as the kernel's `wait` does.
carried as (
    select
        sides.match_id,
        sides.side,
        {{ whole_days('sides.played_order') }} - {{ whole_days('state.known_order') }} as days_away,
        least(days_away / 365, constants.most_years) as years_away,
        least(days_away - {{ days_missed_since('state') }}, cast(constants.longest_absence as float)) as idle_days,
        ln(greatest(idle_days / cast(constants.free_days as float), 1)) as absence,
        if(sides.played_order - ranks.known_order <= {{ days(365) }}, ln(ranks.rank), null) as current_log_rank,
        coalesce(coalesce(state.log_rank, ln(constants.unranked_rank)) - current_log_rank, 0) as climb,
        {% for prefix in prefixes %}
            {% set constant = 'constants.' ~ prefix %}
            exp(-days_away / {{ constant }}form_days) as {{ prefix }}form_kept,
            coalesce(state.{{ prefix }}form * {{ prefix }}form_kept, 0) as {{ prefix }}current_form,
            coalesce(
                if(sides.surface = 'unknown', 0, {{ on_surface('sides.surface', 'state', 'offset', prefix) }})
                + if(sides.is_indoor, state.{{ prefix }}indoor_offset, 0),
                0
            ) as {{ prefix }}court_offset,
            {{ constant }}ranked_start
            - {{ constant }}rank_slope * (current_log_rank - ln(constants.par_rank))
                as {{ prefix }}by_rank,
            state.{{ prefix }}lasting_skill + state.{{ prefix }}yearly_drift * years_away as {{ prefix }}drifted,
            least(greatest(climb / {{ constant }}unseen_climb, 0), 1) as {{ prefix }}unseen,
            {{ constant }}forecast_scale * coalesce(
                {{ prefix }}drifted + {{ prefix }}current_form + {{ prefix }}court_offset
                + {{ prefix }}unseen * (1 - exp(-{{ constant }}rank_pull * absence))
                * coalesce({{ prefix }}by_rank - {{ prefix }}drifted, 0)
                - (1 - {{ prefix }}unseen) * {{ constant }}absence_form_loss * absence,
                {{ prefix }}by_rank,
                {{ constant }}start_challenger
            ) as {{ prefix }}skill,
            -- About half of form's variance is explained away by recent matches, and returns as they recede.
            {{ constant }}forecast_scale * sqrt(coalesce(
                {{ on_surface('sides.surface', 'state', 'variance', prefix) }}
                + state.{{ prefix }}yearly_variance * years_away
                + 0.5 * pow({{ constant }}form_sd, 2) * (1 - pow({{ prefix }}form_kept, 2))
                + pow({{ constant }}absence_sd, 2) * absence,
                pow(
                    if(
                        current_log_rank is null,
                        {{ constant }}start_sd,
                        {{ constant }}ranked_start_sd
                    ),
                    2
                )
            )) as {{ prefix }}skill_sd,
        {% endfor %}
        coalesce({{ on_surface('sides.surface', 'styles', 'style') }}, 0) as serve_style,
        {{ point_skill('serve', 'skill', 'serve_style') }} as serve_skill,
        {{ point_skill('return', 'skill', 'serve_style') }} as return_skill,
        coalesce(state.surprise, 0) as last_surprise,
        coalesce(state.lasting_surprise, 0) as lasting_surprise
    from {{ ref('match_sides') }} as sides
    {{ coverage_before(ref('coverage_history')) }}
    {{ state_before('ranks', ref('rank_history')) }}
    {{ state_before('styles', ref('style_history')) }}
    {{ state_before('state', ref('skill_history')) }}
    inner join constants on sides.tour = constants.tour
),

{% set columns = {
    'skill': 'skill', 'skill_sd': 'skill_sd', 'current_form': 'form', 'court_offset': 'court_offset',
    'informed_skill': 'informed_skill', 'informed_skill_sd': 'informed_skill_sd',
    'informed_current_form': 'informed_form', 'serve_skill': 'serve_skill', 'return_skill': 'return_skill',
    'serve_style': 'serve_style', 'last_surprise': 'last_surprise', 'lasting_surprise': 'lasting_surprise',
} %}

players as materialized (
    select
        match_id,
        {% for column, name in columns.items() %}
            cast({{ column }} as float) as {{ name }},
        {% endfor %}
        side
    from carried
)

select
    {% for prefix in prefixes %}
        {% set constant = 'constants.' ~ prefix %}
        {% set stretch = 'if(spine.best_of = 5, ' ~ constant ~ 'best_of_five_factor, 1)' %}
        {{ stretch }} * (player1.{{ prefix }}skill - player2.{{ prefix }}skill) / sqrt(
            1 + {{ constant }}caution * pi() / 8
            * pow({{ stretch }} / {{ constant }}forecast_scale, 2)
            * (pow(player1.{{ prefix }}skill_sd, 2) + pow(player2.{{ prefix }}skill_sd, 2))
        ) as {{ prefix }}log_odds_diff,
    {% endfor %}
    {% for name in columns.values() %}
        player1.{{ name }} as player1_{{ name }},
        player2.{{ name }} as player2_{{ name }},
    {% endfor %}
    spine.match_id
from {{ ref('match_spine') }} as spine
inner join constants on spine.tour = constants.tour
inner join players as player1 on spine.match_id = player1.match_id and player1.side = 1
inner join players as player2 on spine.match_id = player2.match_id and player2.side = 2

-- The earliest round that is still open is played on the draw's own day.
with rounds as (
    select *, {{ round_order('round') }} as round_order
    from (
        select round from {{ ref('draw_rounds') }}
        union
        select round from {{ ref('draw_wins') }}
    )
),

setting as (
    select
        min(match_date) as match_date,
        bool_or(series >= 2000) as is_fortnight,
        (select min({{ round_order('round') }}) from {{ ref('draw_rounds') }}) as open_order
    from {{ ref('fixture_spine') }}
)

select
    rounds.round,
    setting.match_date + {{ usual_day('rounds.round_order', 'setting.is_fortnight') }}
    - {{ usual_day('setting.open_order', 'setting.is_fortnight') }} as round_date,
    {{ clock('round_date', 'rounds.round_order') }} as played_order
from rounds
cross join setting

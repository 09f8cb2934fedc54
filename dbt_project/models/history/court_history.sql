with steps as (
    select
        results.tour,
        results.venue_key,
        results.surface,
        results.known_order,
        count(*) as matches,
        sum({{ in_thousandths('styles.serve_surprise') }}) as serve_surprise
    from {{ ref('results') }} as results
    inner join {{ ref('style_history') }} as styles
        on results.winner_id = styles.player_id and results.known_order = styles.known_order
    group by results.tour, results.venue_key, results.surface, results.known_order
)

select
    tour,
    venue_key,
    surface,
    known_order,
    sum(serve_surprise) over recent / 2000 / (sum(matches) over recent + 30) as court_speed
from steps
window recent as (
    partition by tour, venue_key, surface
    order by known_order
    range between {{ days(1200) }} preceding and current row
)

-- No if(): a view that calls it fails in DuckDB 1.1.
with oriented as (
    select
        prices.*,
        coalesce(results.match_id, prices.fixture_id) as match_id,
        coalesce(results.is_late, false) as is_late,
        coalesce(results.is_exchanged, fixtures.player1_id <> latest.player1_id, false)
        <> (prices.player1_id <> fixtures.player1_id) as is_exchanged,
        fixtures.starts_at
    from {{ source('store', 'card_prices') }} as prices
    inner join {{ source('store', 'fixtures') }} as fixtures
        on prices.run_id = fixtures.run_id and prices.fixture_id = fixtures.match_id
    left join {{ ref('fixture_results') }} as results
        on prices.run_id = results.run_id and prices.fixture_id = results.fixture_id
    left join {{ ref('open_fixtures') }} as latest on prices.fixture_id = latest.match_id
)

select
    oriented.run_id,
    oriented.match_id,
    runs.started_at as priced_at,
    oriented.starts_at,
    oriented.is_late,
    oriented.bookmaker,
    {% for side, other in [(1, 2), (2, 1)] %}
        {% for name in ['odds', 'handicap_odds'] %}
            case when oriented.is_exchanged then oriented.{{ name }}{{ other }} else oriented.{{ name }}{{ side }} end
                as {{ name }}{{ side }},
        {% endfor %}
    {% endfor %}
    case when oriented.is_exchanged then -oriented.handicap else oriented.handicap end as handicap,
    oriented.total,
    oriented.over_odds,
    oriented.under_odds
from oriented
inner join {{ source('store', 'runs') }} as runs on oriented.run_id = runs.run_id

with quotes as (
    select
        *,
        quote = 'closing' or not bool_or(quote = 'closing') over (partition by match_id) as is_latest
    from {{ ref('odds') }}
)

select
    match_id,
    {% for side in ['player1', 'player2'] %}
        -- Where no average is published, the bookmakers' implied probabilities are averaged.
        cast(coalesce(
            max({{ side }}_odds) filter (bookmaker = 'average'),
            round(1 / avg(cast(1 / {{ side }}_odds as decimal(18, 12))) filter (bookmaker <> 'best'), 6)
        ) as float) as {{ side }}_odds,
        cast(max({{ side }}_odds) filter (bookmaker = 'best') as float) as {{ side }}_best_odds,
        cast(max({{ side }}_odds) filter (bookmaker = 'pinnacle') as float)
            as {{ side }}_pinnacle_odds{% if not loop.last %},{% endif %}
    {% endfor %}
from quotes
where is_latest
group by match_id

select
    cast(null as integer) as line,
    {% for column in [
        'date_order', 'date', 'start', 'tour', 'tournament', 'edition_id', 'level', 'surface', 'round', 'best_of',
        'player1', 'player2', 'entry1', 'entry2', 'odds1', 'odds2', 'best_odds1', 'best_odds2', 'pinnacle_odds1',
        'pinnacle_odds2', 'total', 'over_odds', 'under_odds', 'handicap', 'handicap_odds1', 'handicap_odds2',
    ] %}
        cast(null as varchar) as {{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
where false

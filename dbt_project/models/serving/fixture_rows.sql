select
    cast(null as integer) as line,
    {% for column in [
        'date_order', 'date', 'tour', 'tournament', 'level', 'surface', 'round', 'best_of', 'player1', 'player2',
        'entry1', 'entry2', 'odds1', 'odds2', 'best_odds1', 'best_odds2', 'pinnacle_odds1', 'pinnacle_odds2',
    ] %}
        cast(null as varchar) as {{ column }}{% if not loop.last %},{% endif %}
    {% endfor %}
where false

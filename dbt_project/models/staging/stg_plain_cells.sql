select
    plain.* replace (
        if(sides.first_won is null, plain.winner, sides.winner_name) as winner,
        if(sides.first_won is null, plain.loser, sides.loser_name) as loser,
        if(sides.line is null, {{ unless_minus_one('plain.score') }}, sides.score) as score,
        coalesce(plain.level, plain.other_cells['tier']) as level
    ),
    {% for side, numbers in [('winner', "'1', '2'"), ('loser', "'2', '1'")] %}
        case when sides.first_won is not null then if(sides.first_won, {{ numbers }}) end as {{ side }}_number,
    {% endfor %}
    sides.score_fault,
    sides.layout_fault,
    row_keys.row_key,
    {{ parse_date("coalesce(plain.date, plain.other_cells['tourney_date'])", 'files.date_order') }} as written_date,
    coalesce({{ parse_tour('plain.tour') }}, {{ tour_of_level('plain.level') }}, files.tour) as written_tour,
    {{ parse_level('plain.level') }} as written_level
from {{ source('raw', 'plain_matches') }} as plain
inner join {{ source('raw', 'files') }} as files on plain.file_id = files.file_id
inner join {{ source('store', 'plain_row_keys') }} as row_keys
    on plain.file_id = row_keys.file_id and plain.line = row_keys.line
left join {{ ref('stg_plain_sides') }} as sides on plain.file_id = sides.file_id and plain.line = sides.line

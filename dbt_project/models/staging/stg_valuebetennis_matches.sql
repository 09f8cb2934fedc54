with parsed as (
    select
        * replace (
            {% for column in ['tournoi_id', 'joueur1_id', 'joueur2_id', 'vainqueur_id'] %}
                {{ parse_id(column) }} as {{ column }},
            {% endfor %}
            {{ parse_text('tournoi') }} as tournoi
        )
    from {{ source('raw', 'valuebetennis_matches') }}
),

matches as (
    select
        *,
        vainqueur_id = joueur1_id as first_won,
        {{ parse_count('tour') }} as round_code
    from parsed
)

select
    files.source,
    {{ parse_tour('matches.genre') }} as tour,
    matches.file_id,
    matches.line,
    coalesce(matches.tournoi_id, {{ fold('matches.tournoi') }}) as source_event_id,
    matches.tournoi as tournament,
    regexp_replace(matches.tournoi, '(?i)^.* - | challenger$', '', 'g') as venue,
    matches.date as date_text,
    'day' as date_meaning,
    -- The junior Slams have no category.
    coalesce(matches.categorie, if(matches.tournoi ilike '%challenger%', 'Challenger', 'ITF')) as level_text,
    matches.surface as surface_text,
    regexp_matches(matches.surface, '(?i)int.rieur') as is_indoor,
    case
        when matches.round_code between 1 and 3 then 'Q' || matches.round_code
        when matches.round_code between 4 and 8 then 'Round ' || (matches.round_code - 3)
        when matches.round_code between 9 and 12 then list_extract(['QF', 'SF', 'BR', 'F'], matches.round_code - 8)
        when matches.round_code between 13 and 17 then 'RR'
        else matches.tour
    end as round_text,
    if(matches.round_code = 8, 'RR', null) as meant_round,
    if(matches.first_won, matches.joueur1_id, matches.joueur2_id) as winner_source_id,
    if(matches.first_won, matches.joueur1, matches.joueur2) as winner_name,
    if(matches.first_won, matches.joueur2_id, matches.joueur1_id) as loser_source_id,
    if(matches.first_won, matches.joueur2, matches.joueur1) as loser_name,
    -- The score is written from the first player's side, whoever won.
    if(
        matches.first_won, matches.score, regexp_replace(matches.score, '(\d+)\pZ*[\p{Pd}:/]\pZ*(\d+)', '\2-\1', 'g')
    ) as score,
    {{ parse_count('matches.duree_min', 'smallint') }} as minutes,
    case
        when not coalesce(matches.vainqueur_id in (matches.joueur1_id, matches.joueur2_id), false)
            then 'the row names neither player as the winner'
        else {{ unplayed_fault('matches.score') }}
    end as layout_fault,
    [
        {% for quote, column in [('opening', 'ouverture'), ('closing', 'cloture')] %}
            {
                'bookmaker': 'pinnacle',
                'quote': '{{ quote }}',
                'winner_text': if(matches.first_won, matches.cote1_{{ column }}, matches.cote2_{{ column }}),
                'loser_text': if(matches.first_won, matches.cote2_{{ column }}, matches.cote1_{{ column }})
            }{{ ',' if not loop.last }}
        {% endfor %}
    ] as prices
from matches
inner join {{ source('raw', 'files') }} as files on matches.file_id = files.file_id

with sides as materialized (
    select line, match_date, stated_tour, unnest([1, 2]) as side, unnest([player1, player2]) as text
    from {{ ref('fixture_cells') }}
),

texts as (
    select distinct
        text,
        regexp_matches(text, '(?i)^new:') as is_declared_new,
        regexp_replace(text, '(?i)^new:\s*|\s*[\[(]\w{1,3}[\])]', '', 'g') as name
    from sides
    where text is not null
),

asked as materialized (
    {{ with_name_parts('texts') }}
),

known as not materialized (
    select * from {{ ref('player_names') }}
),

-- An id beats a full name, which beats initials, which beat a surname alone.
named as (
    select asked.text, known.player_id, 1 as looseness
    from asked
    inner join known on lower(asked.text) = lower(known.source_player_id)
    union all
    select
        words.text,
        known.player_id,
        case
            when words.full_key = known.full_key and not words.is_abbreviated then 2
            when words.full_key = known.full_key then 3
            when {{ names_agree('words', 'known') }} and (words.is_abbreviated or known.has_only_initials) then 3
            when not words.is_abbreviated and list_has_all(known.surname_words, words.name_words) then 4
        end as looseness
    from (select *, name_words[-1] as word from asked where not is_declared_new) as words
    inner join (select *, unnest(name_words) as word from known) as known on words.word = known.word
),

people as materialized (
    select distinct player_id, player_name, tour, first_date, last_date, match_count from known
    where player_id in (select named.player_id from named)
),

last_days as (
    select tour, max(last_date) as last_date from known group by tour
),

candidates as (
    select
        sides.line,
        sides.side,
        people.*,
        min(named.looseness) as looseness,
        people.first_date <= sides.match_date + 30
        and people.last_date >= least(sides.match_date, last_days.last_date) - 730 as is_active
    from sides
    inner join named on sides.text = named.text
    inner join people on named.player_id = people.player_id
    inner join last_days on people.tour = last_days.tour
    where named.looseness is not null and coalesce(sides.stated_tour, people.tour) = people.tour
    group by all
),

-- The opponent's tour, and then who is playing at the time, settle most shared names.
best as (
    select * from (
        select *, count(distinct side) over (partition by line, tour) as sides_on_tour from candidates
    )
    qualify rank() over (partition by line, side order by sides_on_tour desc, looseness asc, is_active desc) = 1
),

chosen as (
    select
        line,
        side,
        count(*) as candidate_count,
        min(player_id) as player_id,
        min(player_name) as player_name,
        min(tour) as tour,
        list(player_name || ' (' || player_id || ')' order by match_count desc, player_id asc)[1:5] as options
    from best
    group by line, side
),

unmatched as materialized (
    select * from asked
    where not is_declared_new and text not in (select named.text from named where named.looseness is not null)
),

-- A near miss is more likely a typing error than a debutant.
near_misses as (
    select
        text,
        list(label order by similarity desc, match_count desc, label asc)[1:3] as options
    from (
        select
            asked.text,
            known.player_name || ' (' || known.player_id || ')' as label,
            max(known.match_count) as match_count,
            max(greatest(
                jaro_winkler_similarity(asked.full_key, known.full_key),
                jaro_winkler_similarity(asked.given || array_to_string(asked.surname_words, ''), known.run_together)
            )) as similarity
        from unmatched as asked
        cross join (
            select *, given || array_to_string(surname_words, '') as run_together, surname_words[-1] as surname
            from known
            where last_date >= (select max(last_days.last_date) from last_days) - 1500 or match_count >= 300
        ) as known
        where
            (
                asked.short_key = known.short_key
                -- A second surname or a middle name, added or left out.
                or (
                    least(len(asked.name_words), len(known.name_words)) >= 2
                    and (
                        list_has_all(asked.name_words, known.name_words)
                        or list_has_all(known.name_words, asked.name_words)
                    )
                )
                or (known.match_count >= 300 and asked.surname_words[-1] = known.surname)
                or (asked.given = '' and jaro_winkler_similarity(asked.full_key, known.surname) >= 0.92)
                or (
                    jaro_similarity(asked.full_key, known.full_key) >= 0.8
                    and damerau_levenshtein(asked.full_key, known.full_key) <= 2
                )
                or jaro_similarity(asked.given || array_to_string(asked.surname_words, ''), known.run_together) >= 0.9
            )
        group by all
    )
    group by text
),

-- The same name on the other tour is no debutant either.
elsewhere as (
    select distinct text from named where looseness is not null
)

select
    sides.line,
    sides.side,
    chosen.player_id,
    chosen.tour,
    coalesce(chosen.player_name, asked.name) as player_name,
    if(chosen.player_id is null, asked.full_key, null) as name_key,
    asked.is_declared_new,
    array_to_string(near_misses.options, ' or ') as suggestions,
    case
        when regexp_full_match(sides.text, '(?i)(bye|tb[acd]|qualifier|lucky loser|winner of .*)[ \d]*')
            then '"' || sides.text || '" stands for a player who is not known yet: leave the match out'
        when chosen.candidate_count > 1
            then
                '"' || sides.text || '" could be ' || array_to_string(chosen.options, ' or ')
                || ': give the full name or the id'
        when chosen.player_id is null and near_misses.options is not null
            then
                'nobody is called "' || sides.text || '". Did you mean ' || suggestions
                || '? For a debutant, write "new: ' || sides.text || '"'
        when chosen.player_id is null and elsewhere.text is not null
            then '"' || sides.text || '" is not on the ' || sides.stated_tour || ' tour'
        when len(asked.name_words) = 0 then '"' || sides.text || '" is not a name'
        when chosen.player_id is null and asked.given = '' and not asked.is_declared_new
            then format('nobody is called "{0}". For a debutant, write "new: {0}"', sides.text)
    end as fault
from sides
left join asked on sides.text = asked.text
left join chosen on sides.line = chosen.line and sides.side = chosen.side
left join near_misses on sides.text = near_misses.text
left join elsewhere on sides.text = elsewhere.text

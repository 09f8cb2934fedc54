with spellings as materialized (
    select
        *,
        {{ source_rank('source') }} as source_rank,
        own_event_id = event_id as is_best_source,
        coalesce({{ fold('tournament') }}, '') as folded_name,
        -- Sponsors come and go, so an event is known by its place and level.
        if(
            tour = 'other',
            folded_name,
            trim(regexp_replace(coalesce({{ fold('venue') }}, ''), '\b(ch|challenger|atp|wta)\b ?|\bmasters$', '', 'g'))
        ) as place
    from {{ ref('source_events') }}
),

-- Two events of one season in one place are told apart by their names.
shared_places as (
    select source, tour, level, place
    from spellings
    group by source, tour, level, place, {{ season_of('middle_date') }}
    having min(folded_name) <> max(folded_name)
),

keyed as materialized (
    select spellings.*, if(shared.place is null, spellings.place, spellings.folded_name) as name_key
    from spellings
    left join (select distinct * from shared_places) as shared using (source, tour, level, place)
),

-- What a better source called this event when both had it.
translations as (
    select
        own.source,
        own.tour,
        own.level,
        own.name_key,
        arg_max(best.event_id, (own.name_key = best.name_key, own.middle_date, best.event_id)) as model_event_id
    from keyed as own
    inner join keyed as best on own.event_id = best.own_event_id
    where not own.is_best_source and own.name_key <> '' and own.source <> 'plain'
    group by all
),

numbered as materialized (
    select
        tour,
        level,
        split_part(event_code, '-', 2) as event_number,
        name_key,
        count(distinct event_id) as edition_count,
        min(middle_date) as first_date,
        arg_max(own_event_id, (-source_rank, middle_date, own_event_id)) as model_event_id
    from keyed
    where regexp_full_match(event_code, '\d+-\d+') and level <> 'team'
    group by all
),

-- A slip of a letter or two in the name that the same event number had before.
corrections as (
    select
        slips.tour,
        slips.level,
        slips.name_key,
        arg_max(usual.model_event_id, (usual.edition_count, usual.model_event_id)) as model_event_id
    from numbered as slips
    inner join numbered as usual using (tour, level, event_number)
    where
        usual.first_date < slips.first_date and length(slips.name_key) >= 5
        and (slips.tour, slips.name_key) in (
            select (keyed.tour, keyed.name_key) from keyed
            group by keyed.tour, keyed.name_key
            having count(*) = 1 and min(keyed.source) = 'tml'
        )
        and damerau_levenshtein(slips.name_key, usual.name_key) between 1 and 2
        and regexp_extract(slips.name_key, '\d+') = regexp_extract(usual.name_key, '\d+')
    group by all
),

translated as materialized (
    select
        own.event_id,
        own.tour,
        own.level,
        own.source_event_id,
        own.middle_date,
        own.famous_name,
        models.name_key,
        models.tournament,
        models.venue,
        models.source_rank
    from keyed as own
    left join translations using (source, tour, level, name_key)
    left join corrections using (tour, level, name_key)
    inner join keyed as models
        on coalesce(translations.model_event_id, corrections.model_event_id, own.own_event_id) = models.own_event_id
    where own.is_best_source
),

usual_names as (
    select tour, level, name_key, tournament
    from translated
    where famous_name is null
    group by tour, level, name_key, tournament
    qualify row_number() over (
        partition by tour, level, name_key
        order by min(source_rank) asc, count(*) desc, max(middle_date) desc, tournament asc
    ) = 1
),

sources_agreed as (
    select
        event_id,
        arg_min(famous_name, (source_rank, own_event_id)) as famous_name,
        bool_or(is_500) as is_500,
        bool_or(is_indoor) as is_indoor
    from keyed
    where is_best_source or source <> 'plain'
    group by event_id
)

select
    translated.event_id,
    translated.tour,
    translated.source_event_id,
    coalesce(sources_agreed.famous_name, usual_names.tournament, translated.tournament, '') as tournament,
    coalesce({{ famous_level('sources_agreed.famous_name') }}, translated.level) as level,
    -- Only the Slams among the famous events stay in one place.
    if(
        {{ famous_level('sources_agreed.famous_name') }} = 'slam', sources_agreed.famous_name, translated.venue
    ) as venue,
    sources_agreed.is_500,
    sources_agreed.is_indoor
from translated
inner join sources_agreed using (event_id)
left join usual_names using (tour, level, name_key)

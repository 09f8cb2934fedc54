with biographies as (
    select
        file_id,
        line,
        player_id as source_id,
        nullif(concat_ws(' ', name_first, name_last), '') as name,
        dob as birth_text,
        hand,
        ioc
    from {{ source('raw', 'sackmann_players') }}
    union all
    select
        file_id,
        line,
        id,
        player,
        birthdate,
        hand,
        ioc
    from {{ source('raw', 'tml_players') }}
),

dated as (
    select
        biographies.*,
        files.source,
        files.tour,
        files.modified_at,
        {{ parse_date('biographies.birth_text', 'files.date_order') }} as birth_date
    from biographies
    inner join {{ source('raw', 'files') }} as files on biographies.file_id = files.file_id
)

select
    file_id,
    line,
    modified_at,
    {{ source_player_id('tour', 'source', parse_id('source_id')) }} as source_player_id,
    {{ parse_text('name') }} as name,
    -- A two-digit year can come out a century late.
    if(birth_date > date '2030-01-01', cast(birth_date - interval 100 year as date), birth_date) as birth_date,
    {{ parse_keyword('hand') }} as hand,
    {{ parse_keyword('ioc') }} as country
from dated

{#
    A source without player ids gives only a spelling, which several people can share. Where its match is
    not linked, the spelling is settled for each event: by who was active then, and at what rank.
#}
with players as (
    select * from {{ ref('source_players') }}
),

entrants as materialized (
    select
        source_player_id,
        source_event_id,
        min(start_date) as start_date,
        min(rank) filter (rank > 0) as rank
    from (
        select
            matches.source_event_id,
            matches.start_date,
            unnest([matches.winner_key, matches.loser_key]) as source_player_id,
            unnest([matches.winner_rank, matches.loser_rank]) as rank
        from {{ ref('source_matches') }} as matches
        anti join {{ ref('match_links') }} as links on matches.row_id = links.row_id
        where not matches.has_player_ids and matches.duplicate_of is null
    )
    group by source_player_id, source_event_id
),

words as (
    select *, unnest(name_words) as word from players
),

candidates as (
    select source_player_id, anchor_player_id as candidate_id, true as is_linked
    from {{ ref('linked_players') }}
    where link_share >= 0.1
    union all
    select
        spelling.source_player_id,
        person.source_player_id as candidate_id,
        false as is_linked
    from words as spelling
    inner join words as person
        on spelling.tour = person.tour and spelling.word = person.word and spelling.source_rank > person.source_rank
    where
        spelling.source_player_id in (select source_player_id from entrants)
        and {{ names_agree('spelling', 'person') }}
),

costed as (
    select
        entrants.source_player_id,
        entrants.source_event_id,
        candidates.candidate_id,
        greatest(entrants.start_date - players.last_date, players.first_date - entrants.start_date, 0) / 365
            as years_away,
        years_away - if(candidates.is_linked, 1, 0) + if(
            entrants.rank is not null and entrants.start_date > players.last_date,
            0.7 * abs(ln(entrants.rank / coalesce(nullif(players.last_rank, 0), {{ var('unranked_rank') }}))),
            0
        )
        -- Between two who fit equally, the busier career is the likelier.
        - 0.1 * ln(players.match_count) as cost
    from entrants
    inner join candidates on entrants.source_player_id = candidates.source_player_id
    inner join players on candidates.candidate_id = players.source_player_id
),

-- Of a typed name, the resolver has said who is meant.
resolved as (
    select typed.source_player_id, typed.source_event_id, min(players.source_player_id) as meant_id
    from (
        select
            source_event_id,
            unnest([winner_key, loser_key]) as source_player_id,
            unnest([winner_meant_id, loser_meant_id]) as meant_id
        from {{ ref('written_rows') }}
        where source = 'plain'
    ) as typed
    inner join players on typed.meant_id = players.source_player_id and players.source <> 'plain'
    group by typed.source_player_id, typed.source_event_id
)

select
    source_player_id,
    source_event_id,
    coalesce(min(meant_id), arg_min(candidate_id, (cost, candidate_id)) filter (years_away <= 6)) as guessed_player_id
from entrants
left join resolved using (source_player_id, source_event_id)
left join costed using (source_player_id, source_event_id)
group by source_player_id, source_event_id

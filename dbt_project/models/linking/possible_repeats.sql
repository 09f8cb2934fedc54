{#
    What linking has missed or dared not join. Two matches that might be one must not see each other or count twice,
    so the less trusted of them is set aside.
#}
with matches as not materialized (
    select
        *,
        {{ is_qualifying('round') }} as is_qualifying,
        is_round_known and round <> 'RR' and level <> 'team' as is_knockout,
        (source_rank, not is_round_known, is_date_borrowed, real_date is null, sets_text is null, match_id) as distrust
    from {{ ref('merged_matches') }}
    where winner_id <> loser_id
),

repeated_pairs as materialized (
    select * from matches
    qualify count(*) over (partition by hash(least(winner_id, loser_id), greatest(winner_id, loser_id))) > 1
),

same_pairs as (
    select
        doubtful.match_id,
        kept.match_id as kept_match_id,
        doubtful.event_id = kept.event_id as is_same_event,
        is_same_event or (doubtful.venue_key = kept.venue_key and kept.venue_key <> '') as is_same_place,
        doubtful.winner_id = kept.winner_id as is_same_winner,
        doubtful.round = kept.round or not doubtful.is_round_known or not kept.is_round_known as is_same_round,
        doubtful.sets_text as doubtful_sets,
        {{ turned_score('kept.sets_text', 'not is_same_winner') }} as kept_sets,
        {{ score_agreement('doubtful_sets', 'kept_sets') }} as score_agreement,
        abs(doubtful.real_date - kept.real_date) as days_apart,
        {{ is_same_week('doubtful', 'kept') }} and not doubtful.is_date_borrowed and not kept.is_date_borrowed
            as is_same_week,
        is_same_event and doubtful.is_knockout and kept.is_knockout and doubtful.is_qualifying = kept.is_qualifying
            as is_same_draw,
        doubtful.source_bits & kept.source_bits <> 0 as has_one_source_both,
        case
            -- One file's rows with days of their own are taken as they are; two files' may overlap.
            when has_one_source_both and (doubtful.is_date_trusted or kept.is_date_trusted)
                then
                    doubtful.file_id <> kept.file_id and coalesce(days_apart = 0, is_same_week)
                    and is_same_winner and is_same_round and score_agreement >= 0
            -- In two rounds of one source's draw, `broken_draws` can tell which row is the odd one.
            when is_same_draw then doubtful.round = kept.round or doubtful.source_rank <> kept.source_rank
            -- However a typed row differs, the pair meets once in a knockout event, and the official row is believed.
            when
                doubtful.is_date_trusted and is_same_place and is_same_week and kept.is_knockout
                and doubtful.is_qualifying = kept.is_qualifying and kept.level <> 'finals'
                and (doubtful.is_knockout or not doubtful.is_round_known)
                then true
            -- Nobody is at two events on one day, or the next but for a final.
            when not is_same_event and days_apart <= if('F' in (doubtful.round, kept.round), 0, 1) then true
            when is_same_event and not (doubtful.is_round_known and kept.is_round_known)
                then not has_one_source_both or score_agreement >= 0 or days_apart <= 1
            -- A source that lists both knows of two matches, unless it has copied a row.
            when has_one_source_both
                then
                    doubtful.is_knockout and is_same_week and is_same_round and is_same_winner
                    and (score_agreement = 1 or coalesce(doubtful_sets, kept_sets) is null)
            when not ({{ is_within_reach('doubtful', 'kept') }} or is_same_event) then false
            when not is_same_winner and score_agreement <= 0 and not is_same_place and not is_same_week then false
            -- A typed row that names another event, and differs in anything more, is taken at its word.
            when
                doubtful.is_date_trusted and not is_same_place and doubtful.venue_key <> ''
                and not (is_same_winner and is_same_week and score_agreement >= 0)
                then false
            -- One difference may be a slip. Two are another match. A lone row's numbered round is only a guess.
            else
                if(score_agreement < 0, 1, 0) + if(is_same_week or is_same_event, 0, 1)
                + if(is_same_round or regexp_full_match(doubtful.round || kept.round, '(R\d+){2}'), 0, 1) <= 1
        end as might_be_one
    from repeated_pairs as doubtful
    inner join repeated_pairs as kept
        on
            least(doubtful.winner_id, doubtful.loser_id) = least(kept.winner_id, kept.loser_id)
            and greatest(doubtful.winner_id, doubtful.loser_id) = greatest(kept.winner_id, kept.loser_id)
    where abs(doubtful.start_date - kept.start_date) < 340 and doubtful.distrust > kept.distrust
),

entries as not materialized (
    select
        match_id,
        event_id,
        source_rank,
        source_bits,
        distrust,
        round,
        is_round_known,
        sets_text,
        real_date,
        is_date_borrowed,
        {{ week_of('start_date') }} as week,
        unnest([winner_id, loser_id]) as player_id,
        unnest([loser_id, winner_id]) as opponent_id,
        unnest([true, false]) as has_won
    from matches
    where is_knockout or not (is_round_known or is_date_trusted)
),

crowded_events as (
    select event_id from entries
    group by event_id, player_id, round
    having count(*) > 1 or not bool_and(is_round_known)
),

-- One player's place in a draw, taken by two opponents who may be one person under two names or ids.
same_places as (
    select doubtful.match_id, kept.match_id as kept_match_id
    from (
        select * from entries
        where
            source_rank > (select min(merged.source_rank) from {{ ref('merged_matches') }} as merged)
            or event_id in (select crowded_events.event_id from crowded_events)
    ) as doubtful
    inner join entries as kept using (player_id, week)
    inner join {{ ref('source_players') }} as opponents on doubtful.opponent_id = opponents.source_player_id
    inner join {{ ref('source_players') }} as kept_opponents on kept.opponent_id = kept_opponents.source_player_id
    where
        doubtful.distrust > kept.distrust and doubtful.opponent_id <> kept.opponent_id
        and case
            when opponents.full_key = kept_opponents.full_key then doubtful.event_id = kept.event_id
            when doubtful.source_bits & kept.source_bits <> 0 then false
            when doubtful.event_id = kept.event_id and doubtful.is_round_known and kept.is_round_known
                then doubtful.round = kept.round
            else doubtful.real_date = kept.real_date or (
                doubtful.has_won = kept.has_won and not kept.is_date_borrowed
                and {{ score_agreement('doubtful.sets_text', 'kept.sets_text') }}
                >= if(doubtful.round = kept.round or not (doubtful.is_round_known and kept.is_round_known), 0, 1)
            )
        end
)

select
    match_id,
    arg_min(kept_match_id, (not is_same_pair, kept_match_id)) as kept_match_id,
    bool_or(is_same_pair) as is_same_pair
from (
    select match_id, kept_match_id, true as is_same_pair from same_pairs where might_be_one
    union all
    select match_id, kept_match_id, false from same_places
)
group by match_id

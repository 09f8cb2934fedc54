-- A file may list two players and say which won, by name or by a code.
with listed as (
    select
        file_id,
        line,
        winner,
        loser,
        other_cells['player1'] as player1,
        other_cells['player2'] as player2,
        other_cells['player1_won'] as player1_won,
        {{ parse_status("other_cells['comment']") }} as stated_status,
        {{ parse_count('best_of', 'tinyint') }} as best_of,
        {{ unless_minus_one('score') }} as written_score,
        replace({{ fold(plain_label('winner')) }}, ' ', '') as code,
        {% for cell in ['winner', 'player1', 'player2'] %}
            string_split({{ fold(cell) }}, ' ') as {{ cell }}_words,
        {% endfor %}
        regexp_extract_all(
            regexp_replace(written_score, '\(.*?\)', '', 'g'), '\d+\pZ*[\p{Pd}\x{2212}:/]\pZ*\d+'
        ) as set_texts
    from {{ source('raw', 'plain_matches') }}
    where coalesce(player1, player2) is not null
),

file_codes as (
    select
        file_id,
        -- Among noughts and ones, a one could be either player.
        bool_or(code = '0') and not bool_or(code = '2') as is_binary,
        -- A is player A beside B, and the away player beside H.
        case when bool_or(code = 'b') <> bool_or(code = 'h') then bool_or(code = 'b') end as is_a_first
    from listed
    group by file_id
),

decided as (
    select
        listed.*,
        file_codes.is_binary,
        case
            when winner_words = player1_words then true
            when winner_words = player2_words then false
            when code = '1' and not file_codes.is_binary then true
            when code in ('player1', 'p1', 'playera', 'home', 'h', 'first') then true
            when code in ('2', 'player2', 'p2', 'playerb', 'b', 'away', 'second') then false
            when code = 'a' then file_codes.is_a_first
            -- A surname alone, or the words in another order.
            when
                length(code) > 1
                and list_has_all(player1_words, winner_words) <> list_has_all(player2_words, winner_words)
                then list_has_all(player1_words, winner_words)
            when winner is null
                then case
                    when {{ parse_keyword(plain_label('player1_won')) }} in ('1', 'TRUE', 'YES', 'Y') then true
                    when {{ parse_keyword(plain_label('player1_won')) }} in ('0', 'FALSE', 'NO', 'N') then false
                end
        end as first_won,
        list_transform(set_texts, lambda text: try_cast(regexp_extract_all(text, '\d+') as smallint[])) as sets
    from listed
    inner join file_codes on listed.file_id = file_codes.file_id
),

-- Only a match that was played out shows its score's side: the player who retires may be ahead.
scored as (
    select
        *,
        len(list_filter(sets, lambda games: games[1] > games[2])) as left_sets,
        len(sets) - left_sets as right_sets,
        list_max(sets[-1]) as last_high,
        list_min(sets[-1]) as last_low,
        case
            when
                not regexp_matches(written_score, '\pL') and coalesce(stated_status, 'completed') = 'completed'
                and left_sets <> right_sets and 2 * greatest(left_sets, right_sets) > coalesce(best_of, 1)
                and ((last_high >= 6 and last_high - last_low >= 2) or (last_high = 7 and last_low = 6))
                then right_sets > left_sets
        end as is_right_ahead
    from decided
),

-- The matches that player 2 won tell whether a file's scores are from player 1's side or the winner's.
turned as (
    select
        *,
        avg(cast(is_right_ahead as integer)) filter (not first_won) over (partition by file_id) as share_turned,
        case
            when first_won is null or first_won or len(sets) = 0 then false
            when share_turned >= 0.9 then true
            when share_turned <= 0.1 or (share_turned is null and loser is not null) then false
            else is_right_ahead
        end as is_score_turned
    from scored
)

select
    file_id,
    line,
    first_won,
    if(first_won, player1, player2) as winner_name,
    if(first_won, player2, player1) as loser_name,
    case
        when written_score is null or not is_score_turned then written_score
        when is_score_turned then regexp_replace(written_score, '(\d+)\pZ*[\p{Pd}\x{2212}:/]\pZ*(\d+)', '\2-\1', 'g')
        else nullif(regexp_extract(written_score, '\pL\D*'), '')
    end as score,
    case
        when written_score is not null and is_score_turned is null
            then 'the file does not show whose side the score is from (' || written_score || ')'
    end as score_fault,
    case
        when first_won is not null or loser is not null then null
        when is_binary and code in ('0', '1')
            then 'a winner of 0 or 1 could be either player; if 1 means player 1, head the column player1_won'
        else 'the winner is neither player (' || coalesce(winner, player1_won, 'blank') || ')'
    end as layout_fault
from turned

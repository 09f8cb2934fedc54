{# The rules by which `match_links` decides that rows of two sources are one match. #}

{% macro could_be_same_match(later, earlier) -%}
    {{ later }}.is_qualifying = {{ earlier }}.is_qualifying
    and case
        when {{ later }}.real_date is not null and {{ earlier }}.real_date is not null
            then abs({{ later }}.real_date - {{ earlier }}.real_date) <= 3
        when {{ later }}.real_date is not null
            then {{ later }}.real_date - {{ earlier }}.start_date between if({{ later }}.is_qualifying, -10, -3) and 16
        when {{ later }}.event_code = {{ earlier }}.event_code then true
        else abs({{ later }}.start_date - {{ earlier }}.start_date) <= 15
    end
{%- endmacro %}

{% macro link_evidence(later, earlier) -%}
    {{ later }}.source_rank,
    {{ earlier }}.source_rank as earlier_source_rank,
    {{ later }}.candidate_match_id || {{ earlier }}.candidate_match_id as tie_breaker,
    {{ later }}.sets_text = {{ earlier }}.sets_text as is_same_score,
    {{ later }}.round = {{ earlier }}.round as is_same_round,
    {{ later }}.is_lower_level = {{ earlier }}.is_lower_level as is_same_level,
    abs({{ later }}.start_date - {{ earlier }}.start_date) <= 4
    or coalesce(abs({{ later }}.real_date - {{ earlier }}.real_date) <= 1, false)
    or coalesce({{ earlier }}.real_date is null and {{ later }}.real_date - {{ earlier }}.start_date between 0 and 6, false)
    or coalesce({{ later }}.event_code = {{ earlier }}.event_code, false) as is_same_week,
    {{ later }}.event_code = {{ earlier }}.event_code as is_same_event,
    {{ later }}.real_date - {{ earlier }}.real_date as days_apart,
    {%- for side in ['winner', 'loser'] %}
        if({{ later }}.{{ side }}_rank in ({{ earlier }}.winner_rank, {{ earlier }}.loser_rank), 1, 0)
        {{ '+' if not loop.last }}
    {%- endfor %} as same_ranks
{%- endmacro %}

{# Pairs with enough evidence, in which each row is the other's best for that source. #}
{% macro best_links(pairs) -%}
    select row_id, earlier_row_id, source_rank, earlier_source_rank, is_reversed
    from (
        select
            *,
            first_name_match + second_name_match + same_ranks
            + case is_same_score when true then 3 when false then -1.5 else 0 end
            + if(is_same_round, 1.5, 0) + if(is_same_week, 1.5, 0) + if(is_same_event, 0.5, 0) + if(is_reversed, 0, 0.5)
            - if(is_same_level, 0, 1) - coalesce(abs(days_apart), 0) * 0.1 as evidence
        from {{ pairs }}
    )
    where
        case
            when least(first_name_match, second_name_match) > 0 then evidence >= 5
            -- One name differs altogether, as after a marriage: the rest must agree.
            when not is_same_week or not is_same_level or is_reversed then false
            when greatest(first_name_match, second_name_match) = 2
                then evidence >= 8.4 or (is_same_round and same_ranks = 2)
            else is_same_score and is_same_round and same_ranks > 0
        end
    qualify
        row_number() over (partition by row_id, earlier_source_rank order by evidence desc, tie_breaker asc) = 1
        and row_number() over (partition by earlier_row_id, source_rank order by evidence desc, tie_breaker asc) = 1
{%- endmacro %}

{# Joins `source_rounds`, as `rounds`, to source rows. #}
{% macro on_round(rows) -%}
    on
        {{ rows }}.source = rounds.source
        and {{ rows }}.tour = rounds.tour
        and {{ rows }}.source_event_id = rounds.source_event_id
        and coalesce({{ rows }}.round_text, '') = rounds.round_text
{%- endmacro %}

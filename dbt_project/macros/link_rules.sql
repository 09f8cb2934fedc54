{# The rules by which rows of two sources are taken for one match. #}

{#
    How well two `sets_text`s agree: 1 if equal; 0.6 if one stops short of the other; less if they differ only in the
    last set, or share just one; 0 if there is too little to tell; -0.5 if they contradict each other.
#}
{% macro score_agreement(one, other) -%}
    case
        when {{ one }} is null or {{ other }} is null then 0
        when {{ one }} = {{ other }} then 1
        {%- for short, long in [(one, other), (other, one)] %}
            when contains({{ short }}, ' ') and starts_with({{ long }}, rtrim({{ short }}, '0123456789-')) and (
                starts_with({{ long }}, {{ short }}) or not regexp_matches({{ short }}, '(6-[0-4]|[0-4]-6|7-[56]|[56]-7)$')
            ) then 0.6
        {%- endfor %}
        when contains({{ one }}, ' ') and rtrim({{ one }}, '0123456789-') = rtrim({{ other }}, '0123456789-') then 0.4
        when contains({{ one }}, ' ') and contains({{ other }}, ' ') then -0.5
        when split_part({{ one }}, ' ', 1) = split_part({{ other }}, ' ', 1) then 0.3
        else 0
    end
{%- endmacro %}

{# A `sets_text` from the other player's side, if `is_turned`. #}
{% macro turned_score(sets_text, is_turned) -%}
    if({{ is_turned }}, regexp_replace({{ sets_text }}, '(\d+)-(\d+)', '\2-\1', 'g'), {{ sets_text }})
{%- endmacro %}

{# Whether the rows' dates allow it at all. An event's date can be a week off, and its qualifying a week before it. #}
{% macro is_within_reach(one, other) -%}
    case
        when {{ one }}.real_date is not null and {{ other }}.real_date is not null
            then abs({{ one }}.real_date - {{ other }}.real_date) <= 3
        when {{ one }}.is_date_borrowed or {{ other }}.is_date_borrowed
            then abs({{ one }}.start_date - {{ other }}.start_date) < 340
        {%- for dated, undated in [(one, other), (other, one)] %}
            when {{ dated }}.real_date is not null
                then {{ dated }}.real_date - {{ undated }}.start_date between if({{ dated }}.is_qualifying, -14, -8) and 21
        {%- endfor %}
        else abs({{ one }}.start_date - {{ other }}.start_date) <= 15
    end
{%- endmacro %}

{# Whether the dates agree outright. #}
{% macro is_same_week(one, other) -%}
    case
        when {{ one }}.real_date is not null and {{ other }}.real_date is not null
            then abs({{ one }}.real_date - {{ other }}.real_date) <= 1 or (
                abs({{ one }}.start_date - {{ other }}.start_date) <= 4
                and not {{ one }}.is_date_trusted and not {{ other }}.is_date_trusted
            )
        {%- for dated, undated in [(one, other), (other, one)] %}
            when {{ dated }}.real_date is not null
                then
                    abs({{ dated }}.start_date - {{ undated }}.start_date) <= 4
                    or {{ dated }}.real_date - {{ undated }}.start_date
                    between if({{ dated }}.is_qualifying, -7, 0) and case
                        when {{ dated }}.is_qualifying then 1
                        when {{ undated }}.is_fortnight and {{ undated }}.round <> 'R128' then 14
                        else 6
                    end
        {%- endfor %}
        else abs({{ one }}.start_date - {{ other }}.start_date) <= 4
    end
{%- endmacro %}

{% macro could_be_same_match(later, earlier) -%}
    (
        {{ later }}.is_qualifying = {{ earlier }}.is_qualifying
        or not {{ later }}.is_round_known or not {{ earlier }}.is_round_known
    )
    and ({{ is_within_reach(later, earlier) }} or {{ later }}.event_code = {{ earlier }}.event_code)
{%- endmacro %}

{% macro link_evidence(later, earlier, is_reversed) -%}
    {{ later }}.source_rank,
    {{ earlier }}.source_rank as earlier_source_rank,
    {{ later }}.candidate_match_id || {{ earlier }}.candidate_match_id as tie_breaker,
    {{ later }}.sets_text as later_sets,
    {{ turned_score(earlier ~ '.sets_text', is_reversed) }} as earlier_sets,
    -- A row with its names exchanged has the same score as written.
    greatest(
        {{ score_agreement('later_sets', 'earlier_sets') }}, if(later_sets = {{ earlier }}.sets_text, 1, -1)
    ) as score_agreement,
    {{ later }}.round = {{ earlier }}.round as is_same_round,
    {{ later }}.is_lower_level = {{ earlier }}.is_lower_level as is_same_level,
    coalesce({{ later }}.event_code = {{ earlier }}.event_code, false) as is_same_event,
    is_same_event or {{ is_same_week(later, earlier) }} as is_same_week,
    {{ later }}.venue_key = {{ earlier }}.venue_key and {{ later }}.venue_key <> '' as is_same_place,
    {{ later }}.real_date - {{ earlier }}.real_date as days_apart,
    {{ later }}.is_date_trusted as is_typed,
    {{ later }}.is_round_known and {{ earlier }}.is_round_known and not is_same_round
    and not regexp_full_match({{ later }}.round || {{ earlier }}.round, '(R\d+){2}|(Q\d){2}') as is_another_round,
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
            first_name_match + second_name_match + same_ranks + 3 * score_agreement
            + if(is_same_round, 1.5, 0) + if(is_same_week, 1.5, 0) + if(is_same_event or is_same_place, 0.5, 0)
            + if(is_reversed, 0, 0.5) - if(is_same_level, 0, 1) - coalesce(abs(days_apart), 0) * 0.1 as evidence
        from {{ pairs }}
    )
    where
        case
            -- A typed row is often all that there is of its match, and would vanish into another.
            when is_typed and (is_reversed or score_agreement < 0 or (is_another_round and score_agreement < 1)) then false
            when is_typed and not (is_same_week or is_same_place) and score_agreement < 1 then false
            -- Another winner is another match, unless something particular to this one agrees.
            when is_reversed and not (score_agreement > 0 or same_ranks = 2 or is_same_event or is_same_place) then false
            -- In another week the pair may well have met again, so more than the names must agree.
            when least(first_name_match, second_name_match) > 0
                then evidence >= 5 and (
                    is_same_week or (score_agreement > 0.5 and (is_same_round or is_same_place or days_apart is not null))
                    or (score_agreement >= 0 and is_same_place and is_same_round)
                    or (score_agreement >= 0 and is_same_round and same_ranks = 2)
                )
            -- One name differs altogether, as after a marriage: the rest must agree.
            when not is_same_week or not is_same_level or is_reversed then false
            when greatest(first_name_match, second_name_match) = 2
                then evidence >= 8.4 or (is_same_round and same_ranks = 2)
            else score_agreement = 1 and is_same_round and same_ranks > 0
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

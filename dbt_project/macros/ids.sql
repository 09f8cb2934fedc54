{# One number for a line of a file. It depends on the order of loading, so nothing may sort by it. #}
{% macro row_id(file_id, line) -%}
    (cast({{ file_id }} as bigint) * 100000000 + {{ line }})
{%- endmacro %}

{# Twelve letters and digits (71 bits): DuckDB joins strings this short without following a pointer. #}
{% macro short_hash(text) -%}
    left(replace(replace(to_base64(unhex(md5({{ text }}))), '+', 'x'), '/', 'y'), 12)
{%- endmacro %}

{% macro source_rank(source) -%}
    list_position({{ var('source_precedence') }}, {{ source }})
{%- endmacro %}

{# TennisMyLife's files of the current week, whose rows are provisional. #}
{% macro is_ongoing(file_label) -%}
    parse_filename({{ file_label }}) ilike '%ongoing%'
{%- endmacro %}

{# Records the ids that a model has handed out, so that later builds keep them. #}
{% macro remember_ids(column) -%}
    insert into store.issued_{{ column }}s
    select {{ column }}, (select coalesce(max(issue_number), 0) + 1 from store.issued_{{ column }}s)
    from {{ this }}
    anti join store.issued_{{ column }}s using ({{ column }})
{%- endmacro %}

{# A player as one source knows them: atp-104925, atp-tml-D643, wta-td-swiatek-i. #}
{% macro source_player_id(tour, source, key) -%}
    {{ tour }} || case {{ source }}
        when 'sackmann' then '-' when 'tennis-data' then '-td-' when 'valuebetennis' then '-vb-'
        else '-' || {{ source }} || '-'
    end || {{ key }}
{%- endmacro %}

{% macro remember_arrivals() -%}
    insert into store.result_arrivals
    select candidate_match_id, first_id, second_id, match_date, arrived_at from {{ this }}
    where candidate_match_id not in (select match_id from store.result_arrivals)
{%- endmacro %}

{#
    A table of which courtcast can rewrite just the later rows: those from the first day on which the core tables
    differ from the last build's. The leak check proves that no earlier row can depend on that day.
    A plain `dbt build` sets no such moment, and rebuilds everything. The model's `meta` has:

    refreshed_by      the column with each row's moment on the clock; or `refreshed_by_date`, with its date
    refreshed_player  optionally, a player's id: only the careers that have something new are worked out again
    stored_by         optionally, the order of the rows, so that a forecast reads only its own players' blocks
#}
{% materialization refreshable_table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {% set target = begin_table() %}
    {% set writing %}
        {% if is_refresh() %}{{ _replace_later_rows(target) }}
        {% else %}create or replace table {{ target }} as select * from model_rows{% endif %}
        {% if config.meta_get('stored_by') %}order by {{ config.meta_get('stored_by') }}{% endif %}
    {% endset %}
    {% if model.language == 'python' %}
        {% call statement('main', language='python') %}{{ _python_writing(writing) }}{% endcall %}
    {% else %}
        {% call statement('main') %} {{ writing | replace('model_rows', '(' ~ sql ~ '\n)') }} {% endcall %}
    {% endif %}
    {{ return(finish_table(target)) }}
{% endmaterialization %}

{% macro refresh_moment() %}
    {{ return(env_var('COURTCAST_REFRESH_FROM', '')) }}
{% endmacro %}

{% macro is_refresh() %}
    {{ return(refresh_moment() and load_cached_relation(this)) }}
{% endmacro %}

{% macro _replace_later_rows(target) %}
    {% set moment = config.meta_get('refreshed_by') or clock(config.meta_get('refreshed_by_date'), 0) %}
    {% set player = config.meta_get('refreshed_player') %}
    delete from {{ target }} where {{ moment }} >= {{ refresh_moment() }};
    {% if player %}
        set variable changed_players = (
            select coalesce(list(player_id), []) from (
                select unnest([player1_id, player2_id]) as player_id from core.matches
                where known_order >= {{ refresh_moment() }}
                union
                select player_id from core.rankings where known_order >= {{ refresh_moment() }}
            )
        );
    {% endif %}
    insert into {{ target }} by name
    select * from model_rows where {{ moment }} >= {{ refresh_moment() }}
    {% if player %} and list_contains(getvariable('changed_players'), {{ player }}) {% endif %}
{% endmacro %}

{% macro _python_writing(statements) -%}
{{ compiled_code }}

def materialize(rows, connection):
    connection.register("model_rows", rows)
    connection.execute({{ statements | tojson }})
    connection.unregister("model_rows")
{% endmacro %}

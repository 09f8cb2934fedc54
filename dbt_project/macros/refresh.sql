{#
    A refresh rewrites only the rows from one moment on: the first day on which the core tables differ from the last
    build's. The leak check proves that no earlier row of a history or of the features can depend on that day.
    courtcast sets the moment. A plain `dbt build` leaves it unset, and rebuilds everything.
#}
{% macro refresh_moment() %}
    {{ return(env_var('COURTCAST_REFRESH_FROM', '')) }}
{% endmacro %}

{#
    The statements that refresh a table from `model_rows`, if its `meta` has `refreshed_by`: its rows' time on the
    clock. With `refreshed_player`, only the careers of players who have something new are worked out again.
#}
{% macro refreshing(target) %}
    {% set time, player = config.meta_get('refreshed_by'), config.meta_get('refreshed_player') %}
    {% if not (refresh_moment() and time and load_cached_relation(target)) %}{{ return(none) }}{% endif %}
    {% set statements %}
        delete from {{ target }} where {{ time }} >= {{ refresh_moment() }};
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
        select * from model_rows where {{ time }} >= {{ refresh_moment() }}
        {% if player %} and list_contains(getvariable('changed_players'), {{ player }}) {% endif %}
    {% endset %}
    {{ return(statements) }}
{% endmacro %}

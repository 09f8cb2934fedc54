{# The user's own tables. For each, courtcast writes two models that call these, with its declaration in `meta`. #}

{% macro outside_tables() %}
    {{ return((env_var('COURTCAST_OUTSIDE_TABLES', '') if env_var is defined else '').split()) }}
{% endmacro %}

{# The rows that features read. #}
{% macro outside_table(name) %}
    select * exclude (_label, _line, _fault, _cell_faults, _is_last)
    from {{ ref('outside_' ~ name ~ '_lines') }}
    where _fault is null and _is_last
{% endmacro %}

{# Every line, typed, with its ids and its faults. No column of the user's starts with an underscore. #}
{% macro outside_lines(name) %}
    {%- set cells, names = ref('outside_cells'), ref('outside_names') -%}
    {{ _typed_lines(name, cells, names, config.get('meta')) if execute else 'select 1' }}
{% endmacro %}

{% macro _typed_lines(name, cells, names, declared) %}
    {%- set ids = {'player': 'player_id', 'opponent': 'opponent_id', 'venue': 'venue_key'} -%}
    {%- set identity, values, aliases = ['known_order'], [], {} -%}
    {%- for kind in declared.names %}{% do identity.append(ids[kind]) %}{% endfor -%}
    {%- set readings = outside_columns(name, declared) -%}
    {%- for column in readings -%}
        {%- set is_taken = column in identity or column == 'known_date' -%}
        {%- do aliases.update({column: adapter.quote(('written_' if is_taken else '') ~ column)}) -%}
    {%- endfor -%}
    {%- for column in readings if column != declared.known_at and column not in declared.names.values() -%}
        {%- do (identity if column in declared.key else values).append(aliases[column]) -%}
    {%- endfor -%}
    with typed as (
        select
            {%- for kind in declared.names %}
                {{ 'venue_keys.id' if kind == 'venue' else kind ~ 's.ids[1]' }} as {{ ids[kind] }},
            {%- endfor %}
            {{ clock("greatest(given.known_date, date '1900-01-01')", 99) }} as known_order,
            given.known_date,
            {%- for column, (kind, value) in readings.items() %}
                {{ value }} as {{ aliases[column] }},
            {%- endfor %}
            given.label as _label,
            given.line as _line,
            given.known_time as _time,
            given.cells as _cells,
            case
                when given.fault is not null then given.fault
                when given.known_date is null
                    then 'the time at which it became known cannot be read (' || coalesce(given.known_at, 'blank') || ')'
                {%- for kind in declared.names %}
                    when given.{{ kind }} is null then 'the {{ kind }} is missing'
                    when {{ kind }}s.fault is not null then {{ kind }}s.fault
                {%- endfor %}
            end as _fault
        from {{ cells }} as given
        {%- for kind in declared.names %}
            left join {{ names }} as {{ kind }}s
                on
                    given.{{ kind }} = {{ kind }}s.text and given.period = {{ kind }}s.period and given.tour = {{ kind }}s.tour
                    and {{ kind }}s.is_venue = {{ kind == 'venue' }}
        {%- endfor %}
        {%- if 'venue' in declared.names %} left join unnest(venues.ids) as venue_keys (id) on true {% endif %}
        where given.table_name = '{{ name }}'
    ),

    checked as (
        select
            * exclude (_cells) replace (coalesce(
                _fault,
                {%- for column in declared.key %}
                    if({{ aliases[column] }} is null, 'the key''s {{ column }} is missing, or cannot be read', null),
                {%- endfor %}
                null
            ) as _fault),
            list_filter([
                {%- for column, (kind, _) in readings.items() if kind != 'text' and column != declared.known_at %}
                    {%- set cell = "_cells['" ~ column ~ "']" %}
                    if(
                        {{ aliases[column] }} is null and not {{ is_no_value(cell) }},
                        '{{ column }} is not {{ 'an' if kind == 'integer' else 'a' }} {{ kind }} (' || {{ cell }} || ')',
                        null
                    ),
                {%- endfor %}
                cast(null as varchar)
            ], lambda fault: fault is not null) as _cell_faults
        from typed
    )

    -- An as-of join would pick any of a key's rows of one day, so only the last is kept.
    {%- set content = 'hash(' ~ (['0'] + values) | join(', ') ~ ')' %}
    select
        * exclude (_time) replace (coalesce(_fault, if(
            min({{ content }}) over same_time = max({{ content }}) over same_time,
            null,
            'another row has its key and time, but other values (add a column to the key, or remove one)'
        )) as _fault),
        row_number() over (partition by _fault, {{ identity | join(', ') }} order by _time desc, _label, _line) = 1
            as _is_last
    from checked
    window same_time as (partition by _fault, {{ identity | join(', ') }}, _time)
{% endmacro %}

{# Reading the columns of the user's own tables, whose types nobody has stated. #}

{# Each column's type, which is the declared one or else that of most of its cells, and the SQL that reads a cell. #}
{% macro outside_columns(name, declared) %}
    {%- set readings = {} -%}
    {%- set survey = run_query(_column_survey(name)) -%}
    {%- for column, usual, has_decimal_commas, has_grouping_points, has_plain_integers in survey -%}
        {%- set cell = "given.cells['" ~ column ~ "']" -%}
        {%- set kind = 'text' if column in declared.names.values() else declared.types.get(column, usual) -%}
        {%- set is_unsettled = kind == 'number' and not (has_decimal_commas or column in declared.types) -%}
        {%- if is_unsettled and has_grouping_points and has_plain_integers -%}
            {{ exceptions.raise_compiler_error(
                'In the column ' ~ column ~ ' of the table ' ~ name ~ ', a point may mark thousands or decimals, as in '
                ~ '1.234. Say which, with types = { ' ~ column ~ ' = "integer" } or "number".'
            ) }}
        {%- endif -%}
        {%- set grouping = ('.' if has_grouping_points else '') if has_decimal_commas else ',' -%}
        {%- set value = {
            'text': cell,
            'number': _parse_amount(cell, grouping),
            'integer': parse_count(cell, 'bigint'),
            'boolean': _parse_flag(cell),
            'date': parse_date(cell, 'given.date_order'),
        }[kind] -%}
        {%- do readings.update({column: ('date', 'given.known_date') if column == declared.known_at else (kind, value)}) -%}
    {%- endfor -%}
    {{ return(readings) }}
{% endmacro %}

{# Of `raw`, so that the models compile before any is built. #}
{% macro _column_survey(name) %}
    with entries as materialized (
        select entry.key as column_name, entry.value as cell, date_order, count(*) as cases
        from (
            select unnest(map_entries(cells)) as entry, date_order
            from raw.outside_rows inner join raw.outside_files using (table_name, label)
            where table_name = '{{ name }}'
        )
        group by all
    ),

    kinds as (
        select
            *,
            case
                when {{ _parse_amount('cell', '.,') }} is not null then 'number'
                when {{ _parse_flag('cell') }} is not null then 'boolean'
                when {{ parse_date('cell', 'date_order') }} is not null then 'date'
                else 'text'
            end as kind
        from entries
        where not {{ is_no_value('cell') }}
    ),

    votes as (
        select
            column_name,
            kind,
            sum(cases) as cases,
            bool_or(contains(cell, ',') and not regexp_full_match(cell, '\D?[1-9]\d{0,2}(,\d{3})+(\.\d+)?')) as has_commas,
            bool_and(regexp_full_match(cell, '\D?[1-9]\d{0,2}(\.\d{3})+(,\d+)?')) filter (contains(cell, '.')) as has_points,
            bool_or(regexp_full_match(cell, '\d{2,3}')) as has_integers
        from kinds
        group by all
    ),

    winners as (
        select * from votes
        qualify row_number() over (partition by column_name order by cases desc, kind desc) = 1
    )

    -- One column that can only have decimal commas settles the whole table's.
    select column_name, coalesce(kind, 'number'), bool_or(has_commas and kind = 'number') over (), has_points, has_integers
    from (
        select distinct unnest(column_names) as column_name from raw.outside_files
        where table_name = '{{ name }}'
    )
    left join winners using (column_name)
    order by column_name
{% endmacro %}

{% macro is_no_value(cell) -%}
    coalesce(regexp_full_match({{ cell }}, '(?i)\p{Pd}+|#?n/?a|na[nt]|null|none|\?'), true)
{%- endmacro %}

{% macro _parse_flag(cell) -%}
    try_cast(lower({{ cell }}) as boolean)
{%- endmacro %}

{# As a spreadsheet shows it, such as 65% or 1 234,5. `grouping` has the further marks that may stand before thousands. #}
{% macro _parse_amount(cell, grouping) -%}
    {%- set digits -%}
        regexp_replace({{ cell }}, '[\pZ''\x{2019}{{ grouping }}](\d{3})|\pZ*%$', '\1', 'g')
    {%- endset -%}
    {{ parse_signed(digits) }} / if(ends_with({{ cell }}, '%'), 100, 1)
{%- endmacro %}

{# The columns are never null and identify a row. One query, because every test adds to every build. #}
{% test has_key(model, columns) %}
    select {{ columns | join(', ') }}, count(*) as row_count
    from {{ model }}
    group by all
    having count(*) > 1 or {{ columns | join(' is null or ') }} is null
{% endtest %}

{# Every condition is true in every row. A null counts as a failure. #}
{% test satisfies(model, conditions) %}
    select * from {{ model }}
    where ({{ conditions | join(') and (') }}) is not true
{% endtest %}

{# The model's joins have neither lost nor multiplied rows. #}
{% test has_as_many_rows(model, as_model) %}
    select
        (select count(*) from {{ model }}) as found,
        (select count(*) from {{ as_model }}) as expected
    where found <> expected
{% endtest %}

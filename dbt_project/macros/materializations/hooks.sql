{# What our two materializations do before and after writing, as dbt's `table` does. #}

{% macro begin_table() %}
    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}
    {% if config.get('contract').enforced %}{{ get_assert_columns_equivalent(sql) }}{% endif %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.is_view %}{% do adapter.drop_relation(existing) %}{% endif %}
    {{ return(this.incorporate(type='table')) }}
{% endmacro %}

{% macro finish_table(target) %}
    {% do persist_docs(target, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({'relations': [target]}) }}
{% endmacro %}

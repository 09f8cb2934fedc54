{# Lower case without accents or apostrophes; other punctuation stays. #}
{% macro fold_letters(text) -%}
    regexp_replace(
        replace(replace(translate(strip_accents(lower({{ text }})), 'øłıð', 'olid'), 'ß', 'ss'), 'đ', 'dj'),
        '[''`\x{2019}\x{b4}]', '', 'g'
    )
{%- endmacro %}

{# The same for any case, accents and punctuation: words with one space between them. #}
{% macro fold(text) -%}
    trim(regexp_replace({{ fold_letters(text) }}, '[^\pL\pN]+', ' ', 'g'))
{%- endmacro %}

{#
    The rows of `relation`, with its `name` column taken apart. Reads "Juan Martin del Potro",
    "Del Potro J.M.", "J. del Potro" and "del Potro, Juan Martin". Adds:
    is_abbreviated; given (names, or initials run together); surname_words; name_words (both, without
    initials); full_key (the same for any order of words); short_key (first initial and last word). The number of
    "Omar Morsy 2" is in namesake_number and full_key only.
#}
{% macro with_name_parts(relation) -%}
    {%- set initials_last %}'^(.+?)[ ,]+((?:\pL{1,4}\.[ .-]*)+\pL?|\pL)$'{% endset -%}
    {%- set initials_first %}'^((?:\pL\.[ -]*)+|\pL )(.+)$'{% endset -%}
    with folded as (
        select
            *,
            regexp_extract(name, '\S \S+( \d\d?)$', 1) as namesake_number,
            trim(regexp_replace(
                {{ fold_letters('left(name, length(name) - length(namesake_number))') }}, '^dupe |\(.*\)| jr\.?$', '', 'g'
            )) as folded_name
        from {{ relation }}
    ),

    divided as (
        select
            * exclude (folded_name),
            regexp_matches(folded_name, {{ initials_last }})
            or regexp_matches(folded_name, {{ initials_first }}) as is_abbreviated,
            case
                when regexp_matches(folded_name, {{ initials_last }})
                    then regexp_extract(folded_name, {{ initials_last }}, ['surname', 'given'])
                when regexp_matches(folded_name, {{ initials_first }})
                    then struct_pack(
                        surname := regexp_extract(folded_name, {{ initials_first }}, 2),
                        given := regexp_extract(folded_name, {{ initials_first }}, 1)
                    )
                when contains(folded_name, ',')
                    then regexp_extract(folded_name, '^([^,]*),(.*)$', ['surname', 'given'])
                else struct_pack(
                    surname := regexp_replace(folded_name, '^\S+\s+', ''),
                    given := regexp_extract(folded_name, '^(\S+)\s', 1)
                )
            end as parts
        from folded
    ),

    worded as (
        select
            * exclude (parts),
            regexp_replace(parts.given, '[^\pL\pN]+', '', 'g') as given,
            regexp_extract_all(parts.surname, '[\pL\pN]+') as surname_words,
            case
                when is_abbreviated then surname_words
                else regexp_extract_all(parts.given || ' ' || parts.surname, '[\pL\pN]+')
            end as name_words
        from divided
    )

    select
        *,
        array_to_string(list_sort(name_words), ' ') || if(is_abbreviated, ' ' || given || '.', '') || namesake_number
            as full_key,
        left(given, 1) || ' ' || coalesce(surname_words[-1], '') as short_key
    from worded
{%- endmacro %}

{# Whether two rows of `with_name_parts` can be one person's name, written in full or as initials. #}
{% macro names_agree(one, other) -%}
    (
        {{ one }}.full_key = {{ other }}.full_key
        or ({{ _abbreviates(one, other) }})
        or ({{ _abbreviates(other, one) }})
    )
{%- endmacro %}

{% macro _abbreviates(short, long) -%}
    {{ short }}.is_abbreviated and not {{ long }}.is_abbreviated
    and list_has_all({{ long }}.name_words, {{ short }}.surname_words)
    and (
        starts_with({{ long }}.given, {{ short }}.given)
        or (left({{ long }}.given, 1) = left({{ short }}.given, 1) and length({{ short }}.given) = 2
            and len({{ long }}.name_words) > len({{ short }}.surname_words) + 1)
    )
{%- endmacro %}

{# An event's place, the same from year to year and from source to source. #}
{% macro venue_key(name) -%}
    trim(regexp_replace(
        replace(replace(replace(replace({{ fold(name) }},
            'french open', 'roland garros'), 'us open', 'new york'), 'australian open', 'melbourne'), 'queens club', 'london'),
        '\b(masters|ch|challenger|itf|atp|wta|open|[mwf]?\d+[kh]?)\b ?', '', 'g'
    ))
{%- endmacro %}

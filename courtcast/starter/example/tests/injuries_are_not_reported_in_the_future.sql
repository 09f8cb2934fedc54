-- A test fails the build if it finds rows. At this severity it only warns.
{{ config(severity='warn') }}

select * from {{ ref('injuries') }}
where known_date > current_date + 1

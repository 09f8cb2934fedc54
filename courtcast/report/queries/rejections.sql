-- The commonest reasons, without the values that they quote. A report may be passed on, so it names no folder.
select
    regexp_replace(reason, ' \(.*', '') as kind,
    extent,
    count(*) as cases,
    arg_min(parse_filename(file) || ' line ' || line, (file, line)) as example,
    sum(cases) over () as total
from analytics.rejected_rows
group by kind, extent
order by cases desc, kind asc
limit 8

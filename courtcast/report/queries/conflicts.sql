select field, count(*) as cases from analytics.conflicts group by field order by cases desc, field asc

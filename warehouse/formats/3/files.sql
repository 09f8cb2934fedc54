-- A new warehouse has these columns already.
alter table raw.files add column if not exists column_mapping varchar;
alter table raw.files add column if not exists is_carried boolean default false;
alter table raw.files add column if not exists encoding varchar;
alter table raw.file_paths add column if not exists stated_encoding varchar;

create or replace view store.loaded_files_hash as
select md5(coalesce(string_agg(part, ',' order by part), '')) as files_hash
from (
    select concat_ws('|', sha256, sheet, tour, date_order, modified_at, column_mapping, encoding) as part
    from raw.files
    union all
    select concat_ws('|', tour, is_informed, name, value) from store.filter_constants
);

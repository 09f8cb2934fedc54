-- The user's own tables, as text. A changed table replaces its rows; a run keeps the features that it saw.
create table raw.outside_files (
    table_name varchar,
    file varchar,
    label varchar,  -- With the sheet, if it is not the first.
    sha256 varchar,
    declaration varchar,
    date_order varchar,
    column_names varchar[]
);

create table raw.outside_rows (
    table_name varchar,
    label varchar,
    line integer,
    -- The cells that the declaration names.
    known_at varchar,
    player varchar,
    opponent varchar,
    venue varchar,
    tour varchar,
    cells map (varchar, varchar),
    fault varchar
);

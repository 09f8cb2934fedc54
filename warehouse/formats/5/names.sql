-- The user's corrections. `meaning` is a player's id or 'new', or an event's name.
create table store.aliases (kind varchar, alias_key varchar, spelling varchar, meaning varchar);

-- The same for a row whose score is corrected, or that moves to another line or file.
create view store.plain_row_keys as
select
    plain.file_id,
    plain.line,
    md5_number(concat_ws(
        '|', plain.date, files.date_order, plain.tour, files.tour, plain.tournament, plain.level, plain.winner,
        plain.loser, plain.other_cells['tourney_date'], plain.other_cells['player1'], plain.other_cells['player2'],
        plain.other_cells['player1_won']
    )) as row_key
from raw.plain_matches as plain
inner join raw.files as files on plain.file_id = files.file_id;

-- What each row of the plain layout was taken to mean when it first came. Null leaves a cell as it is written.
create table store.typed_rows (
    row_key uhugeint,
    tour varchar,
    winner varchar,
    winner_id varchar,
    loser varchar,
    loser_id varchar,
    tournament varchar,
    venue varchar,
    edition_id varchar,
    level varchar,
    is_indoor boolean,
    surface varchar,
    round varchar,
    best_of varchar,
    winner_odds varchar,
    loser_odds varchar,
    fault varchar,
    has_meaning boolean,
    read_at timestamp
);

-- The rows that are loaded already stay as they are, and so keep their ids.
insert into store.typed_rows (row_key) select distinct row_key from store.plain_row_keys;

-- Bets change nothing that is built.
create or replace view store.loaded_files_hash as
select md5(coalesce(string_agg(part, ',' order by part), '')) as files_hash
from (
    select concat_ws('|', sha256, sheet, tour, date_order, modified_at, column_mapping, encoding) as part
    from raw.files
    where source <> 'bets'
    union all
    select concat_ws('|', tour, is_informed, name, value) from store.filter_constants
    union all
    select cast(typed as varchar)
    from (select * exclude (read_at) from store.typed_rows where has_meaning) as typed
);

-- Where the warehouse was when files were last loaded, so that a moved or copied project finds its own.
create table store.home (warehouse varchar);

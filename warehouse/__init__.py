"""The database file: fetching and reading sources into `raw`, snapshots, write-back, publishing, migrations."""

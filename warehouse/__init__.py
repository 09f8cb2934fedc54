"""The database file: reading source files into `raw`, snapshots, write-back, publishing, migrations."""

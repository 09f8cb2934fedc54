"""What is expected of each table. Each module yields its named suites."""

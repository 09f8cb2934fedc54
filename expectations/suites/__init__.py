"""What is expected of each table. A suite is a function that yields checks."""

"""What users start: the command line and the Prefect flows."""

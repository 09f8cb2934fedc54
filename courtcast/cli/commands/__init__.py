"""The commands of `courtcast`: options in, a call to a job, a table out."""

"""Reading users' files into `raw`, as text, with file and line."""

"""Times every user-facing path as a whole process, with its peak memory."""

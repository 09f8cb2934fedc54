"""The `courtcast` command: its options, its commands, and how it prints."""

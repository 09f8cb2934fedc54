"""courtcast beside other tools, on the same work. Each `their_*` module runs in its tool's own environment."""

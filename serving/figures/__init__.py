"""Drawing tables as matplotlib figures."""

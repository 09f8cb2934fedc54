"""Drawing tables as PNG files. Importing these modules loads matplotlib, so commands do it late."""

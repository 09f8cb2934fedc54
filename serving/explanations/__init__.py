"""What drives a model, or one forecast."""

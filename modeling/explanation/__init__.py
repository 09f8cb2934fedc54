"""What drives a fitted model. Each function takes any `MatchClassifier`, and returns a frame."""

"""Mathematics: ratings, estimators, splits and metrics. Arrays and frames in and out."""

"""What users ask of stored forecasts and careers: bets, explanations, outlooks and live chances."""

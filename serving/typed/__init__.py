"""Results and bets that users type, with their names looked up."""

"""What can be told of past and simulated games: history, statistics and exports."""

"""What a game is worth to each seat."""

import damit


def rewards(state: damit.State) -> list[float]:
    """Nothing until the end. Then 1 for a sole winner, and the rewards add up to 0."""
    players, winners = len(state.players), damit.winners(state)
    if not winners:
        return [0.0] * players
    shares = [1 / len(winners) if seat in winners else 0 for seat in range(players)]  # score.shared
    return [(share * players - 1) / (players - 1) for share in shares]

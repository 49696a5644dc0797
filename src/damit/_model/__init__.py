"""What things are: cards, editions, actions and states, their limits, and the checks of them."""

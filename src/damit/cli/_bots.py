"""The bots that commands know by name."""

from damit.bots import Bot, heuristic_bot, random_bot

BOTS: dict[str, Bot] = {"random": random_bot, "heuristic": heuristic_bot}

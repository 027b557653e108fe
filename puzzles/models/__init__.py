from puzzles.models.daily import DailyGame, DailySecret

__all__ = ["DailyGame", "DailySecret"]

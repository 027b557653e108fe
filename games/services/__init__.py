"""Every change to a game.

A function that takes a `game_id` is a whole transaction. One that takes a `Game` or a `Side` is
a step in the caller's transaction, which must already hold the game's lock.
"""

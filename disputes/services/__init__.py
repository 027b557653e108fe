"""Every change to a case. As in `games.services`, all of them happen under the game's lock."""

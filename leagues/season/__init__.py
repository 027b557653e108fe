"""Running a published league. Locks are taken in order: the league, teams, games."""

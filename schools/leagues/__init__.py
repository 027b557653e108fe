"""A school in a league: teams made from classes, and invitations to other schools."""

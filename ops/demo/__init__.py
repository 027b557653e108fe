"""`serve --demo`: a throwaway site with people and games in it."""

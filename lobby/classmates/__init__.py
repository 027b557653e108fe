"""Challenges between the pupils of one class, where their teacher allows them."""

"""Miscounts and what may be done about them, as plain values and functions."""

from disputes.rules.decisions import Decision, allowed_decisions
from disputes.rules.miscounts import Setback, final_check, miscounts, standard_ruling
from disputes.rules.secrecy import names_the_pictures, spells_out

__all__ = [
    "Decision",
    "Setback",
    "allowed_decisions",
    "final_check",
    "miscounts",
    "names_the_pictures",
    "spells_out",
    "standard_ruling",
]

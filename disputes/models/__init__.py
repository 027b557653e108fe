from disputes.models.cases import Case, CaseQuerySet, Kind, Preset, Statement, Viewing
from disputes.models.rulings import Authority, Rewind, Ruling

__all__ = [
    "Authority",
    "Case",
    "CaseQuerySet",
    "Kind",
    "Preset",
    "Rewind",
    "Ruling",
    "Statement",
    "Viewing",
]

"""What a blank score sheet needs to know of its game."""

from games.models.options import VARIANT_NAMES
from games.rules import CodeSpace, Variant
from games.wording.codes import ask_for_code


def score_sheet_for(variant: str) -> dict[str, object]:
    """Anything but a variant's name means the classic game."""
    space = CodeSpace(Variant(variant)) if variant in VARIANT_NAMES else CodeSpace()
    return {"space": space, "instruction": ask_for_code(space), "variants": VARIANT_NAMES}

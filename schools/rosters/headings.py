"""What a column heading means, in English, French, German and Spanish."""

import re
import unicodedata
from functools import lru_cache

from schools.rosters.roster import Mapping, Row

PUPIL = (
    r"(?:student|pupil|child|children|learner|player|eleve|etudiant|enfant|schuler(?:in(?:nen)?)?"
    r"|kind(?:er)?|alumn[oa]|alumnado|estudiante)s?"
)
FILLER = re.compile(
    rf"\b(?:{PUPIL}|s|e|a|in|innen|of|the|d|l|de|del|des|der|du|la|legal|official"
    r"|this academic year|arbor|interne)\b"
)
NUMBER = "(?:id|no|nr|n|num|number|nummer|numero|code|ref)"
FORENAME = "(?:first|given|christian|fore) ?names?|first|prenoms?|vornamen?"
SURNAME = "(?:last|family|sur|long) ?names?|last|(?:nach|familien|zu)name|apellidos?|nom famille"
NAME = "names?|noms?|namen?|nombres?"
YEAR = "curso|kurs|year(?: group)?|grade(?: level)?|jahrgang(?:sstufe)?|klassenstufe|niveau|grado"

# Within a role, the earlier spelling wins when a file has both.
ROLES = {
    "preferred": [
        f"(?:preferred|chosen|usual|pref) ?(?:{FORENAME}|name)|known as|goes by|rufname"
        "|prenom (?:usage|usuel)|nombre (?:preferido|social|usual)"
    ],
    "forename": [f"{FORENAME}|prenom 1|nombre pila|primer nombre|fname"],
    "surname": [
        f"(?:preferred|chosen) ?(?:{SURNAME})|nom usage",
        f"{SURNAME}|lname|(?:primer|1 ?er) apellido|apellido ?(?:1|paterno)",
    ],
    "second_surname": [
        "(?:segundo|2 ?o?) apellido|apellido ?(?:2|materno)|second (?:surname|last name)"
    ],
    "full_name": [
        "name as shown|full ?name|nom complet|nombre completo|vollstandiger name|schulername"
        "|studentname|pupilname|display ?name|vor und nachname",
        f"(?:{FORENAME}|nombre) (?:and |et |und |y )?(?:{SURNAME}|nom|name)",
    ],
    "reversed_name": [f"(?:{SURNAME}|nom|name) (?:and |et |und |y )?(?:{FORENAME}|nombre)"],
    "name": [NAME],
    "class_name": [
        "(?:current |libelle )?(?:class(?:es)?|classe|klasse|clase)(?: ?name| code)?"
        "|klassenbezeichnung",
        "reg|(?:reg|registration|tutor|form|class|teaching) ?(?:group|grp|class|form)|registration"
        "|form|home ?room|division|grupo|unidad",
        "section|seccion|group|groupe|gruppe|lerngruppe|classroom|aula|period|set",
        YEAR,
    ],
    "school_id": [
        f"sourced ?id|ad ?no|(?:admissions?|adm|school|sis|mis|local) ?{NUMBER}|studentid|pupilid"
        f"|schuler(?:nummer|nr|id)|(?:{NUMBER} )?(?:matricule|matricula|expediente)|nia|nre",
        "id|identifier|identifiant|identificador|kennung|(?:sis )?user id|id (?:number|nummer)"
        "|(?:no )?id escolar",
        f"upn|uln|ine|unique {NUMBER}|roll {NUMBER}",
    ],
    "role": [
        "role|rolle|rol|(?:user|person|account|member) ?(?:type|role)|type|typ|tipo"
        "|profil|perfil|fonction|funktion|org unit(?: path)?"
    ],
    "status": ["(?:enrol+ment )?status|statut|estado"],
    "active": ["enabled(?: ?user)?|active|actif|aktiv|activo"],
    "other": ["e ?mail(?: address)?|user ?name|login|teacher|notes?|comments?|middle ?names?"],
}
PRIVATE = re.compile(
    r"pass ?(?:word|wort|code|phrase)|kennwort|\b(?:passe?|pwd?|mdp|pin|clave|secret)\b"
    r"|contrasena|birth|\b(?:dob|d o b|born|ddn|nee?(?: e)? le|geb|age|edad)\b|naissance"
    r"|geb(?:urt|oren)|nacimiento"
    r"|\b(?:send?|ehcp?|iep|504|eal|fsm|pap|pai|pps|nea?e|sex[eo]?)\b|need|besoin|forder|bedarf"
    r"|necesidad|medic|allerg|alerg|health|disab|handicap|ethnic|religi|gender|geschlecht|premium"
    r"|dysle[xk]|dyspra|\b(?:adh[ds]|asd|tdah|lrs)\b|autis|asthma|diabet|epilep"
)


@lru_cache(maxsize=1024)
def _fold(heading: str) -> str:
    text = re.sub(r"(?<=[a-z])(?=[A-Z][a-zD])", " ", heading.replace("#", " no "))
    text = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(character for character in text if not unicodedata.combining(character))
    return " ".join(re.findall(r"[^\W_]+", text.replace("schueler", "schuler")))


def is_private(heading: str) -> bool:
    return bool(PRIVATE.search(_fold(heading)))


def meaning(heading: str) -> tuple[str, int] | None:
    """The heading's role, and its rank among headings with that role."""
    if len(heading) > 80:
        return None
    if is_private(heading):
        return "private", 0
    for text in (heading, re.sub(r"\(.*?\)|\[.*?\]", "", heading)):
        folded = _fold(text)
        short = " ".join(FILLER.sub(" ", folded).split())
        about_a_pupil = re.search(rf"\b{PUPIL}\b", folded)
        if about_a_pupil and not short:
            return "name", 1
        if about_a_pupil and re.fullmatch(NUMBER, short):
            return "school_id", 0
        for role, spellings in ROLES.items():
            for rank, spelling in enumerate(spellings):
                if re.fullmatch(spelling, short):
                    return role, rank
    return None


def roles_in(row: Row) -> dict[str, int]:
    """The best column for each role."""
    found = [
        (known, position)
        for position, cell in enumerate(row.cells)
        if cell and (known := meaning(cell))
    ]
    return {role: position for (role, _rank), position in sorted(found, reverse=True)}


def year_column(header: Row) -> int | None:
    year = ("class_name", ROLES["class_name"].index(YEAR))
    return next((i for i, cell in enumerate(header.cells) if meaning(cell) == year), None)


def legal_surname_column(header: Row, chosen: int | None) -> int | None:
    """Where to look when the chosen column is a preferred surname, which most pupils lack."""
    if meaning(header.at(chosen)) != ("surname", 0):
        return None
    meanings = [meaning(cell) for cell in header.cells]
    legal = (meanings.index(each) for each in [("surname", 1), ("name", 0)] if each in meanings)
    return next(legal, None)


def mapping_from(header: Row) -> Mapping:
    roles = roles_in(header)
    names = [position for position, cell in enumerate(header.cells) if meaning(cell) == ("name", 0)]
    # "Name" is the surname beside "Vorname", and "Nombre" the forename beside "Apellidos".
    if names and "forename" in roles:
        roles.setdefault("surname", names[0])
    elif names and "surname" in roles:
        roles["forename"] = names[0]

    wholes = [roles[role] for role in ("full_name", "reversed_name", "name") if role in roles]
    kept = ["preferred", "class_name", "school_id"]
    if wholes and not {"forename", "surname"} <= roles.keys():
        roles["full_name"] = wholes[0]
        kept += ["full_name"]
    else:
        kept += ["forename", "surname", "second_surname"]
    return Mapping(header.number, **{role: roles[role] for role in kept if role in roles}, sheet="")

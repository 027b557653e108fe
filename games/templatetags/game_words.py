from django import template

from games.wording.codes import bulls_in_words, clue_in_words, cows_in_words
from games.wording.times import moment_in_words

register = template.Library()
register.filter("bulls", bulls_in_words)
register.filter("cows", cows_in_words)
register.filter("clue", clue_in_words)
register.filter("moment", moment_in_words)

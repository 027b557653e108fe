from django import template

from games.wording.codes import bulls_in_words, clue_in_words, cows_in_words
from games.wording.options import describe_options
from notifications.times import moment_in_words

register = template.Library()
register.filter("bulls", bulls_in_words)
register.filter("cows", cows_in_words)
register.filter("clue", clue_in_words)
register.filter("moment", moment_in_words)
register.filter("in_sentences", describe_options)

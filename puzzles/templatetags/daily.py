from django import template

from puzzles.daily.carrying_over import count_for_sign_up

register = template.Library()
register.simple_tag(count_for_sign_up, name="daily_puzzles_for_sign_up")

from django import template

from lobby.open_play import switch

register = template.Library()
register.simple_tag(switch.is_on, name="open_play_is_on")

from django import template

from memory_admin.server.health import workers_alive

register = template.Library()
register.simple_tag(workers_alive)

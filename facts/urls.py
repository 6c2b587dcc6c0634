from django.urls import path

from facts.views import facts, settings

urlpatterns = [
    path("spaces/<slug>/facts", facts.list_facts, name="facts"),
    path("spaces/<slug>/facts/bulk", facts.change_many, name="change_facts"),
    path("spaces/<slug>/facts/<int:fact_id>/exclude", facts.exclude, name="exclude_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/restore", facts.restore, name="restore_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/replace", facts.replace, name="replace_fact"),
    path("spaces/<slug>/settings", settings.settings, name="settings"),
]

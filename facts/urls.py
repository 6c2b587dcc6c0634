from django.urls import path

from facts.views import facts, presets, recall, settings

urlpatterns = [
    path("spaces/<slug>/facts", facts.list_facts, name="facts"),
    path("spaces/<slug>/facts/bulk", facts.change_many, name="change_facts"),
    path("spaces/<slug>/facts/<int:fact_id>/exclude", facts.exclude, name="exclude_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/restore", facts.restore, name="restore_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/replace", facts.replace, name="replace_fact"),
    path("spaces/<slug>/recall", recall.try_recall, name="recall"),
    path("spaces/<slug>/settings", settings.settings, name="settings"),
    path("spaces/<slug>/settings/preview", settings.preview, name="preview_settings"),
    path("presets", presets.list_presets, name="presets"),
    path("presets/new", presets.edit_preset, name="create_preset"),
    path("presets/<name>/edit", presets.edit_preset, name="edit_preset"),
    path("presets/<name>/delete", presets.delete_preset, name="delete_preset"),
]

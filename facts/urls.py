from django.urls import path

from facts.views import consolidation, facts, notes, presets, settings, undo

urlpatterns = [
    path("spaces/<slug>/facts", facts.list_facts, name="facts"),
    path("spaces/<slug>/facts/new", facts.add_fact, name="add_fact"),
    path("spaces/<slug>/facts/bulk", facts.change_many, name="change_facts"),
    path("spaces/<slug>/facts/<int:fact_id>/exclude", facts.exclude, name="exclude_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/restore", facts.restore, name="restore_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/close", facts.close, name="close_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/reopen", facts.reopen, name="reopen_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/replace", facts.replace, name="replace_fact"),
    path("spaces/<slug>/facts/<int:fact_id>/split/<int:write_id>", facts.split, name="split_fact"),
    path("spaces/<slug>/notes", notes.list_notes, name="notes"),
    path("spaces/<slug>/notes/new", notes.new_note, name="new_note"),
    path("spaces/<slug>/notes/preview", notes.preview_note, name="preview_note"),
    path("spaces/<slug>/notes/<int:fact_id>", notes.show_note, name="note"),
    path("spaces/<slug>/notes/<int:fact_id>/edit", notes.edit_note, name="edit_note"),
    path("spaces/<slug>/notes/<int:fact_id>/history", notes.note_history, name="note_history"),
    path("spaces/<slug>/notes/<int:fact_id>/history/<int:write_id>", notes.revert_note, name="revert_note"),
    path("spaces/<slug>/consolidate", consolidation.consolidate, name="consolidate"),
    path("spaces/<slug>/consolidations/<int:event_id>", consolidation.report, name="consolidation"),
    path("spaces/<slug>/settings", settings.settings, name="settings"),
    path("events/<int:event_id>/undo", undo.undo_event, name="undo"),
    path("events/<int:event_id>/undo/rest", undo.undo_rest, name="undo_rest"),
    path("presets/new", presets.edit_preset, name="create_preset"),
    path("presets/<name>/edit", presets.edit_preset, name="edit_preset"),
]

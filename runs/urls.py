from django.urls import path

from runs.views import agents, models, presets, runs

urlpatterns = [
    path("models", models.models, name="models"),
    path("agents", agents.list_agents, name="agents"),
    path("agents/new", agents.new_agent, name="new_agent"),
    path("agents/<agent>/settings", agents.edit_agent, name="agent"),
    path("agents/<agent>/preview", agents.preview_never_remember, name="preview_never_remember"),
    path("agents/<agent>/delete", agents.remove_agent, name="delete_agent"),
    path("presets", presets.list_presets, name="presets"),
    path("presets/<name>/delete", presets.delete_preset, name="delete_preset"),
    path("runs", runs.list_runs, name="runs"),
    path("runs/<run>/retry", runs.retry, name="retry_run"),
]

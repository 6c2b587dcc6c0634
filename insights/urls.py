from django.urls import path

from insights import views

urlpatterns = [
    path("spaces/<slug>/insights", views.insights, name="insights"),
    path("spaces/<slug>/insights/refresh", views.refresh, name="refresh_insights"),
    path("spaces/<slug>/themes/<int:theme_id>/exclude", views.exclude, name="exclude_theme"),
    path(
        "spaces/<slug>/themes/<int:theme_id>/never-remember",
        views.never_remember,
        name="never_remember_theme",
    ),
]

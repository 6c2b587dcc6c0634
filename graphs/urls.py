from django.urls import path

from graphs import views

urlpatterns = [path("spaces/<slug>/graph", views.graph, name="graph")]

from django.urls import path

from graphs.views import graph, recall, review

urlpatterns = [
    path("spaces/<slug>/graph", graph.graph, name="graph"),
    path("spaces/<slug>/graph/add", graph.add_triple, name="add_triple"),
    path("spaces/<slug>/review", review.list_reviews, name="review"),
    path("spaces/<slug>/review/<int:review_id>", review.decide_review, name="decide_review"),
    path("spaces/<slug>/recall", recall.try_recall, name="recall"),
    path("spaces/<slug>/settings/preview", recall.preview_settings, name="preview_settings"),
]

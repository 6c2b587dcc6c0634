from django.urls import path

from memory_admin.erasure import views

urlpatterns = [
    path("customers/<customer>/erase", views.erase_customer, name="erase_customer"),
    path("spaces/<slug>/erase", views.erase_scope, name="erase_scope"),
    path("spaces/<slug>/facts/<int:fact_id>/erase", views.erase_fact, name="erase_fact"),
    path("spaces/<slug>/review/<int:review_id>/erase", views.erase_requested, name="erase_requested"),
    path("spaces/<slug>/delete", views.delete_space, name="delete_space"),
    path("erasures", views.list_erasures, name="erasures"),
]

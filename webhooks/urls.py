from django.urls import path

from webhooks import views

urlpatterns = [
    path("webhooks", views.list_webhooks, name="webhooks"),
    path("webhooks/new", views.create_webhook, name="create_webhook"),
    path("webhooks/<int:webhook_id>", views.show_webhook, name="webhook"),
    path("webhooks/<int:webhook_id>/delete", views.delete_webhook, name="delete_webhook"),
    path("webhooks/<int:webhook_id>/secret", views.replace_secret, name="replace_webhook_secret"),
    path(
        "webhooks/<int:webhook_id>/deliveries/<int:delivery_id>/resend", views.resend, name="resend_delivery"
    ),
]

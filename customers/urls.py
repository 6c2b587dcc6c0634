from django.urls import path

from customers.views import attributes, customers, memories, merging, runs, trial

urlpatterns = [
    path("customers", customers.list_customers, name="customers"),
    path("customer-duplicates", merging.list_duplicates, name="customer_duplicates"),
    path("customers/<customer>", customers.show_customer, name="customer"),
    path("customers/<customer>/merge", merging.merge_customers, name="merge_customers"),
    path("customers/<customer>/edit", customers.edit_customer, name="edit_customer"),
    path("customers/<customer>/memories/<int:fact_id>/remove", memories.remove_memory, name="remove_memory"),
    path("customers/<customer>/memories/<int:fact_id>/close", memories.close_memory, name="close_memory"),
    path("customers/<customer>/memories/<int:fact_id>/reopen", memories.reopen_memory, name="reopen_memory"),
    path("customers/<customer>/memories/<int:fact_id>/wrong", memories.report_memory, name="report_memory"),
    path(
        "customers/<customer>/memories/<int:fact_id>/replace", memories.replace_memory, name="replace_memory"
    ),
    path("customers/<customer>/memories/add", memories.add_memory, name="add_memory"),
    path("customers/<customer>/memory", customers.switch_memory, name="switch_memory"),
    path("new-customer", customers.new_customer, name="new_customer"),
    path("attributes", attributes.list_attributes, name="attributes"),
    path("attributes/new", attributes.edit_attribute, name="new_attribute"),
    path("attributes/<name>/edit", attributes.edit_attribute, name="edit_attribute"),
    path("attributes/<name>/delete", attributes.delete_attribute, name="delete_attribute"),
    path("try", trial.try_conversation, name="try_conversation"),
    path("try/reading", trial.show_reading, name="trial_reading"),
    path("try/agent", trial.create_trial_agent, name="trial_agent"),
    path("runs/<run>", runs.show_run, name="run"),
    path("runs/<run>/keep", runs.keep, name="keep_run"),
]

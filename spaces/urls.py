from django.contrib.auth.views import LogoutView
from django.urls import path
from django.views.i18n import set_language

from spaces.views import jobs, keys, log, logins, people, spaces, workspace

urlpatterns = [
    path("login", logins.login, name="login"),
    path("login/sso", logins.sso_begin, name="sso_begin"),
    path("login/sso/callback", logins.sso_callback, name="sso_callback"),
    path("login/link/<token>", logins.login_link, name="login_link"),
    path("logout", LogoutView.as_view(), name="logout"),
    path("language", set_language, name="set_language"),
    path("setup/<token>", people.setup, name="setup"),
    path("password", people.change_password, name="change_password"),
    path("people", people.list_people, name="people"),
    path("people/new", people.add_person, name="add_person"),
    path("people/<username>/edit", people.change_person, name="change_person"),
    path("people/<username>/link", people.create_link, name="create_link"),
    path("keys", keys.list_keys, name="keys"),
    path("keys/new", keys.create_key, name="create_key"),
    path("keys/<int:key_id>/rotate", keys.rotate_key, name="rotate_key"),
    path("keys/<int:key_id>/revoke", keys.revoke_key, name="revoke_key"),
    path("spaces/new", spaces.create_space, name="create_space"),
    path("spaces/<slug>/log", log.log, name="log"),
    path("spaces/<slug>/access", spaces.allow, name="allow"),
    path("spaces/<slug>/access/<int:actor_id>/remove", spaces.disallow, name="disallow"),
    path("workspace", workspace.settings, name="workspace"),
    path("log", log.workspace_log, name="workspace_log"),
    path("jobs/<int:job_id>", jobs.show_job, name="job"),
]

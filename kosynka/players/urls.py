from django.urls import path

from kosynka.players import account_views as accounts
from kosynka.players import recovery_views as recovery
from kosynka.players.applications import views as applications

urlpatterns = [
    path("auth/guest/", accounts.GuestView.as_view()),
    path("auth/register/", accounts.RegisterView.as_view()),
    path("auth/login/", accounts.LoginView.as_view()),
    path("auth/logout/", accounts.LogoutView.as_view()),
    path("me/", accounts.MeView.as_view()),
    path("me/password/", accounts.PasswordView.as_view()),
    path("me/delete/", accounts.DeleteView.as_view()),
    path("me/export/", accounts.ExportView.as_view()),
    path("me/merge/", accounts.MergeView.as_view()),
    path("me/email/", recovery.EmailView.as_view()),
    path("auth/email/confirm/", recovery.EmailConfirmationView.as_view()),
    path("auth/reset/", recovery.ResetView.as_view()),
    path("auth/reset/confirm/", recovery.ResetConfirmationView.as_view()),
    path("app/", applications.OwnApplicationView.as_view()),
    path("app/players/", applications.PlayerListView.as_view()),
    path("app/players/<str:external_id>/", applications.ExternalPlayerView.as_view()),
    path("app/players/<str:external_id>/tokens/", applications.TokensView.as_view()),
    path("app/players/<str:external_id>/export/", applications.PlayerExportView.as_view()),
    path("app/players/<str:external_id>/merge/", applications.PlayerMergeView.as_view()),
    path("app/groups/", applications.GroupListView.as_view()),
    path("app/groups/<str:group>/", applications.GroupView.as_view()),
    path("app/groups/<str:group>/players/", applications.GroupPlayersView.as_view()),
    path("app/groups/<str:group>/players/<str:external_id>/", applications.MemberView.as_view()),
]

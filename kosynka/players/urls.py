from django.urls import path

from kosynka.players import account_views as accounts
from kosynka.players.applications import views as applications

urlpatterns = [
    path("auth/guest/", accounts.GuestView.as_view()),
    path("auth/register/", accounts.RegisterView.as_view()),
    path("auth/login/", accounts.LoginView.as_view()),
    path("auth/logout/", accounts.LogoutView.as_view()),
    path("me/", accounts.MeView.as_view()),
    path("me/password/", accounts.PasswordView.as_view()),
    path("me/delete/", accounts.DeleteView.as_view()),
    path("app/", applications.OwnApplicationView.as_view()),
    path("app/players/", applications.PlayerListView.as_view()),
    path("app/players/<str:external_id>/", applications.ExternalPlayerView.as_view()),
    path("app/players/<str:external_id>/tokens/", applications.TokensView.as_view()),
    path("app/groups/<str:group>/players/", applications.GroupView.as_view()),
    path("app/groups/<str:group>/players/<str:external_id>/", applications.MemberView.as_view()),
]

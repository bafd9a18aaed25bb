from django.urls import path

from kosynka.players import views

urlpatterns = [
    path("auth/guest/", views.GuestView.as_view()),
    path("auth/register/", views.RegisterView.as_view()),
    path("auth/login/", views.LoginView.as_view()),
    path("auth/logout/", views.LogoutView.as_view()),
    path("me/", views.MeView.as_view()),
    path("me/password/", views.PasswordView.as_view()),
    path("me/delete/", views.DeleteView.as_view()),
]

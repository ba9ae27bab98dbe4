from django.urls import path

from casino.accounts import views

urlpatterns = [
    path("create.php", views.sign_up, name="sign_up"),
    path("login.php", views.LoginView.as_view(), name="login"),
    path("logout.php", views.LogoutView.as_view(), name="logout"),
    path("password.php", views.PasswordChangeView.as_view(), name="password_change"),
    path("topup.php", views.claim_top_up, name="top_up"),
]

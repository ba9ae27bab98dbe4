from django.urls import path

from casino.accounts import views

urlpatterns = [
    path("create.php", views.sign_up, name="sign_up"),
    path("login.php", views.redirect_if_logged_in(views.log_in), name="login"),
    path("logout.php", views.log_out, name="logout"),
    path("password.php", views.change_password, name="password_change"),
    # Not NAME.php, which an install may have given to a place.
    path("account/delete/", views.delete_account, name="delete_account"),
    path("topup.php", views.claim_top_up, name="top_up"),
]

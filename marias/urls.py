from django.urls import path

from .views import calculator, entries, home, link, score, table

app_name = "marias"
urlpatterns = [
    path("", home.home, name="home"),
    path("calculator/", calculator.calculator, name="calculator"),
    path("new/", table.open_sheet, name="open"),
    path("<int:pk>/", entries.deal, name="sheet"),
    path("<int:pk>/renonc/", entries.renonc, name="renonc"),
    path("<int:pk>/payment/", entries.payment, name="payment"),
    path("<int:pk>/score/", score.score, name="score"),
    path("<int:pk>/score.csv", score.download, name="download"),
    path("<int:pk>/deals/<uuid:key>/", score.deal, name="deal"),
    path("<int:pk>/deals/<uuid:key>/correct/", entries.correct, name="correct_deal"),
    path("<int:pk>/deals/<uuid:key>/delete/", entries.delete, name="delete_deal"),
    path("<int:pk>/deals/<uuid:key>/restore/", entries.restore, name="restore_deal"),
    path("<int:pk>/table/", table.overview, name="table"),
    path("<int:pk>/players/", table.players, name="players"),
    path("<int:pk>/rules/", table.rules, name="rules"),
    path("<int:pk>/delete/", table.delete, name="delete"),
    path("<int:pk>/share/", link.share, name="share"),
    path("<int:pk>/revoke/", link.revoke, name="revoke"),
    path("shared/<uuid:link_key>/", link.score, name="shared_score"),
    path("shared/<uuid:link_key>/deals/<uuid:key>/", link.deal, name="shared_deal"),
]

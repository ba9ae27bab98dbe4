from tests.support.players import make_player


def test_the_admin_sets_the_start_gold_and_closes_the_sign_up(admin_client, client):
    address = admin_client.get("/admin/accounts/houserules/").url
    admin_client.post(address, {"start_gold": "2.000", "top_up_to": 50, "broke_below": 5})
    assert make_player().gold == 2000
    assert client.get("/create.php").status_code == 403

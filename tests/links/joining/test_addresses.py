from tests.links.support import join_a_link


def test_a_member_keeps_its_hosts_port_unless_it_gives_another(hall):
    at = f"links/{join_a_link().pk}/address/"
    typed = ("127.0.0.1", "127.0.0.1:9000", "localhost")
    stored = [hall.manager.put(at, address=each)["address"] for each in typed]
    assert stored == ["127.0.0.1:8470", "127.0.0.1:9000", "localhost:9000"]

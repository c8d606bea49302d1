import psutil

from tests.servers import Rabbit


def listening(server):
    connections = [each for process in server.processes() for each in process.net_connections()]
    return {each.laddr for each in connections if each.status == psutil.CONN_LISTEN}


def test_mongodb_listens_on_loopback_alone(mongo):
    assert listening(mongo) == {("127.0.0.1", mongo.port)}


def test_rabbitmq_listens_on_loopback_alone_and_leaves_no_process(tmp_path):
    with Rabbit(tmp_path) as rabbit:
        assert {address.ip for address in listening(rabbit)} == {"127.0.0.1"}
        processes = rabbit.processes()
    running = [each for each in processes if each.is_running()]
    assert {each.status() for each in running} <= {psutil.STATUS_ZOMBIE}

import psutil


def listening(server):
    connections = [each for process in server.processes() for each in process.net_connections()]
    return {each.laddr for each in connections if each.status == psutil.CONN_LISTEN}


def test_mongodb_listens_on_loopback_alone(mongo):
    assert listening(mongo) == {("127.0.0.1", mongo.port)}


def test_rabbitmq_listens_on_loopback_alone(rabbit):
    assert {address.ip for address in listening(rabbit)} == {"127.0.0.1"}

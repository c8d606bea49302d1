"""The runner on RabbitMQ. It needs the `cluster` extra."""

from newsloom.extras import needing

with needing("cluster"):
    import aio_pika  # noqa: F401

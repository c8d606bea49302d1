"""The paper's sentiment microservice, and the client through which workers use it."""

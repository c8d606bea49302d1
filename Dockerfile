FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN python -m venv /opt/newsloom \
    && /opt/newsloom/bin/pip install --no-cache-dir --constraint constraints.txt '.[cluster]'

FROM python:3.11-slim
RUN useradd --uid 10001 --user-group --home-dir /data newsloom \
    && install -d -m 700 -o newsloom -g newsloom /data
COPY --from=build /opt/newsloom /opt/newsloom
ENV PATH=/opt/newsloom/bin:$PATH \
    NEWSLOOM_HOME=/data \
    HF_HOME=/data/cache/models \
    NUMBA_CACHE_DIR=/data/cache/numba
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["newsloom"]
CMD ["serve", "--host", "0.0.0.0"]

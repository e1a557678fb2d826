FROM python:3.13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev && pip install uv
WORKDIR /source
COPY pyproject.toml uv.lock README.md LICENSE ./
COPY src src
RUN HATCH_BUILD_HOOKS_ENABLE=1 UV_PROJECT_ENVIRONMENT=/opt/lastcard \
    uv sync --frozen --no-editable --compile-bytecode --extra postgres

FROM python:3.13-slim
RUN useradd --uid 10001 lastcard && install -d -o lastcard /data
COPY --from=build /opt/lastcard /opt/lastcard
USER 10001
ENV PATH=/opt/lastcard/bin:$PATH LASTCARD_HOST=0.0.0.0 LASTCARD_PORT=8108 LASTCARD_DB=/data/lastcard.db
VOLUME /data
EXPOSE 8108
HEALTHCHECK --interval=5s --timeout=3s --start-period=10s \
    CMD python -c "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"LASTCARD_PORT\"]}/healthz')"
ENTRYPOINT ["lastcard"]
CMD ["serve"]

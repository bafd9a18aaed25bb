FROM python:3.11-slim-bookworm AS base

FROM base AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY requirements/run.txt requirements/
RUN python -m venv /opt/kosynka
RUN /opt/kosynka/bin/pip install --require-hashes -r requirements/run.txt
COPY . .
RUN /opt/kosynka/bin/pip install --no-deps .

FROM base
RUN useradd --uid 10001 --create-home --home-dir /var/lib/kosynka kosynka
COPY --from=build /opt/kosynka /opt/kosynka
ENV PATH=/opt/kosynka/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    KOSYNKA_DATA_DIR=/var/lib/kosynka/data \
    KOSYNKA_CACHE_DIR=/var/lib/kosynka/cache
USER 10001
WORKDIR /var/lib/kosynka
# Compiled now, so that a container starts in seconds. Another kind of processor compiles again.
RUN python -c "from games.solver.loading import load; load(lambda: None)"
EXPOSE 8000
CMD ["kosynka", "serve", "--bind", "0.0.0.0:8000"]

# Any Debian image with Python 3.11 or later and pip will do.
ARG BASE=python:3.12-slim-bookworm

FROM $BASE AS build
RUN pip install --no-cache-dir uv
ENV UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PROJECT_ENVIRONMENT=/opt/memory-admin UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# Dependencies get a layer of their own, which a change to the code does not rebuild.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM $BASE
# The embedded Postgres needs these packages, and a user with an account.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgssapi-krb5-2 libssl3 tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home memory \
    && install --directory --owner memory --group memory --mode 0700 /data /cache
COPY --from=build /opt/memory-admin /opt/memory-admin
ENV PATH=/opt/memory-admin/bin:$PATH MEMORY_ADMIN_HOME=/data XDG_CACHE_HOME=/cache
USER 10001
WORKDIR /data
VOLUME ["/data", "/cache"]
EXPOSE 8000
ENTRYPOINT ["memory-admin"]
CMD ["serve", "--host", "0.0.0.0"]

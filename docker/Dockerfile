# From the repository's root: docker build -f docker/Dockerfile -t esperson .

FROM python:3.12-slim AS build
ENV ESPERSON_HOME=/opt/esperson/home
COPY . /source
RUN python -m venv /opt/esperson/venv \
    && /opt/esperson/venv/bin/pip install --no-cache-dir /source
RUN /opt/esperson/venv/bin/python -c "from esperson.local.models import locate_encoder, locate_model; \
from esperson.settings import Settings; \
locate_encoder(Settings.from_environment()); \
[locate_model(Settings.from_environment(), language) for language in ('en', 'ja')]"

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home esperson
COPY --from=build /opt/esperson /opt/esperson
COPY --chmod=644 docker/role.json docker/create_users.py /opt/esperson/
ENV PATH=/opt/esperson/venv/bin:$PATH \
    ESPERSON_HOME=/opt/esperson/home \
    PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/esperson
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "from http.client import HTTPConnection as C; c = C('127.0.0.1', 8000); c.request('GET', '/readyz'); exit(c.getresponse().status != 200)"]
ENTRYPOINT ["esperson"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]

# From the project's root: docker build --file deploy/Dockerfile --tag petteia .
FROM python:3.12-slim
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY tools/build_hook.py tools/
COPY docs/hosting.md docs/
COPY src src
RUN pip install --no-cache-dir ".[postgres]" \
 && useradd --system --create-home --home-dir /data petteia
USER petteia
WORKDIR /data
VOLUME /data
ENV PETTEIA_DB=/data/petteia.db
EXPOSE 8750
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8750/health')"]
CMD ["petteia", "serve", "--no-open", "--host", "0.0.0.0"]

FROM python:3.13-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY rules rules
COPY migrations migrations
COPY bot bot
RUN python -m venv /opt/grunt-bot \
 && /opt/grunt-bot/bin/pip install --no-cache-dir --constraint constraints.txt '.[postgres]'

FROM python:3.13-slim
RUN useradd --system --uid 10001 grunt && install -d -o grunt /data
COPY --from=build /opt/grunt-bot /opt/grunt-bot
ENV PATH=/opt/grunt-bot/bin:$PATH DATABASE_URL=sqlite:////data/grunt.db
USER grunt
WORKDIR /data
VOLUME /data
CMD ["grunt-bot", "run"]

# From the root of a clone: docker build -f deploy/Dockerfile -t homie .
FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp

FROM node:22-slim
RUN --mount=from=build,source=/tmp,target=/packed \
  npm install --global --ignore-scripts /packed/homie-*.tgz \
  && npm cache clean --force \
  && install -d -o node -g node -m 700 /data
# .env, homie.yaml and your experiences go here too.
WORKDIR /data
VOLUME /data
ENV HOMIE_STATE_DIR=/data/state HOMIE_CACHE_DIR=/data/cache
USER node
EXPOSE 4445 4446
HEALTHCHECK --start-period=60s CMD ["node", "-e", \
  "fetch(require('/data/state/owner.json').url + '/health').then((answer) => process.exit(answer.ok ? 0 : 1))"]
ENTRYPOINT ["homie"]
CMD ["start"]

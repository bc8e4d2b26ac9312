# The Supervisor sees only this folder, so put the package in it: npm pack --pack-destination deploy/add-on
FROM node:22-slim
ARG BUILD_VERSION
COPY homie-${BUILD_VERSION}.tgz /tmp/homie.tgz
RUN npm install --global --ignore-scripts /tmp/homie.tgz && npm cache clean --force && rm /tmp/homie.tgz
WORKDIR /config
ENV HOMIE_STATE_DIR=/data/state HOMIE_CACHE_DIR=/data/cache
CMD ["node", "/usr/local/lib/node_modules/homie/deploy/add-on/start.js"]

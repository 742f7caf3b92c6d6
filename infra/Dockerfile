FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && npm run build && npm pack --pack-destination /tmp

FROM node:24-slim
RUN --mount=from=build,source=/tmp,target=/package npm install --global /package/keytruss-*.tgz && npm cache clean --force
USER node
ENTRYPOINT ["keytruss"]
CMD ["run", "all"]

# From the top of the module that holds the project:
#
#   docker build -f deploy/Dockerfile --build-arg PROJECT=./arcade -t tickwire-server .

FROM node:20-bookworm-slim AS node

FROM golang:1.26-bookworm AS build
# Only a project with npm packages needs Node.js.
COPY --from=node /usr/local /usr/local
WORKDIR /src
COPY . .
ARG PROJECT=./arcade
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache \
    mkdir -p /out/data && \
    go run github.com/tickwire/tickwire/cmd/tickwire build -o /out/server "$PROJECT"

FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/server /server
COPY --from=build --chown=65532:65532 /out/data /data
ENV TICKWIRE_ADDR=:8080 TICKWIRE_DATA=/data TICKWIRE_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080/tcp 8080/udp
ENTRYPOINT ["/server"]

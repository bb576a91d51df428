# docker build --build-arg VERSION=v1.2.0 -t rulesd .
ARG GO_IMAGE=docker.io/library/golang:1.26

FROM $GO_IMAGE AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -tags validator_novalidatefn -ldflags "-s -w -X main.version=$VERSION" -o /out/rulesd ./cmd/rulesd \
 && mkdir /out/data

FROM scratch
# The roots are for a PostgreSQL server that is reached with sslmode=verify-full.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/rulesd /rulesd
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
WORKDIR /data
VOLUME /data
# On this address the server starts only with a key, or with RULESD_OPEN=true.
ENV RULESD_LISTEN=:8080 RULESD_DB=/data/rulesd.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=10s --start-period=10s CMD ["/rulesd", "health"]
ENTRYPOINT ["/rulesd"]
CMD ["serve"]

# Nod alone: Ollama runs beside it, at NOD_MODEL_URL. See docs/operations.md.
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/nod ./cmd/nod && mkdir /out/data

# Holds root certificates and time zones, and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /out/nod /usr/local/bin/nod
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /out/data /data
ENV NOD_DATA_DIR=/data NOD_CACHE_DIR=/data/cache
VOLUME /data
WORKDIR /data
USER 65532:65532
EXPOSE 8470
HEALTHCHECK --start-period=30s CMD ["/usr/local/bin/nod", "doctor", "--health"]
ENTRYPOINT ["/usr/local/bin/nod"]
CMD ["serve"]

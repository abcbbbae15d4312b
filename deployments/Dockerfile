# From the top of the clone: docker build -f deployments/Dockerfile -t hybridseg .
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags='-s -w' -o /hybridseg ./cmd/hybridseg

# The base holds the system's certificate authorities and no shell.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /hybridseg /usr/local/bin/hybridseg
COPY LICENSE NOTICE /usr/share/doc/hybridseg/
USER 65532:65532
# The default, loopback, cannot be reached from outside a container.
ENV HYBRIDSEG_LISTEN=:9464
EXPOSE 9464
ENTRYPOINT ["/usr/local/bin/hybridseg"]
CMD ["run"]

package main

import (
	"errors"
	"log/slog"
	"net"
	"net/http"

	"hybridseg/cmd/hybridseg/internal/web"
)

// pageFlags are alike in run and demo.
type pageFlags struct {
	TextFor web.Audience `default:"loopback" enum:"nobody,loopback,anyone" env:"HYBRIDSEG_TEXT_FOR" help:"Who may read sample posts' text on the page: nobody, loopback or anyone."`
}

// serve answers HTTP requests at an address until stop is called.
func serve(address string, handler http.Handler, log *slog.Logger) (url string, stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return "", nil, err
	}
	server := web.NewServer(handler)
	go func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("no longer listening", "cause", err)
		}
	}()
	url = "http://" + listener.Addr().String()
	log.Info("listening", "url", url)
	return url, func() { _ = server.Close() }, nil
}

package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"
)

// A consumer is a process of hybridseg run.
type consumer struct {
	command *exec.Cmd
	address string
	ended   chan struct{}
	killed  atomic.Bool
}

// startConsumer calls fail when the process ends, unless it was killed.
func startConsumer(command *exec.Cmd, port int, fail func(error)) (*consumer, error) {
	c := &consumer{command: command, address: loopback(port), ended: make(chan struct{})}
	var log bytes.Buffer
	command.Args, command.Stderr = append(command.Args, "--listen", c.address), &log
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Minute
	if err := command.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(c.ended)
		_ = command.Wait() // its state and its log say more
		if !c.killed.Load() {
			fail(fmt.Errorf("a consumer ended with %s\n%s", command.ProcessState, &log))
		}
	}()
	return c, nil
}

func (c *consumer) kill() error {
	c.killed.Store(true)
	defer func() { <-c.ended }()
	return c.command.Process.Kill()
}

const recordsRead = "hybridseg_records_read_total"

// metric returns the value of one series.
func (c *consumer) metric(ctx context.Context, series string) (float64, error) {
	page, err := c.metrics(ctx)
	if err != nil {
		return 0, err
	}
	return numberAfter(page, series+" ")
}

func (c *consumer) metrics(ctx context.Context) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+c.address+"/metrics", nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	return string(page), err
}

// The kernel's measures of a process's resident memory.
const (
	residentNow  = "VmRSS:"
	residentPeak = "VmHWM:"
)

func (c *consumer) memory(measure string) (bytes float64, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.command.Process.Pid))
	if err != nil {
		return 0, err
	}
	kibibytes, err := numberAfter(string(status), measure)
	return kibibytes * 1024, err
}

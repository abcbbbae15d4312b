package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A cost is what a process took. Its CPU time is user and system, on all threads.
type cost struct {
	cpu, wall time.Duration
	peakBytes float64
}

// timed runs a command to its end.
func timed(command *exec.Cmd) (cost, error) {
	var log bytes.Buffer
	command.Stderr = &log
	began := time.Now()
	if err := command.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", command, err, &log)
	}
	return cost{cpuOf(command), time.Since(began), 1024 * float64(command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)}, nil
}

func cpuOf(ended *exec.Cmd) time.Duration {
	return ended.ProcessState.UserTime() + ended.ProcessState.SystemTime()
}

// ownCPU returns the CPU time of this process so far.
func ownCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // only wrong arguments fail
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func loadAverage() string {
	averages, _ := os.ReadFile("/proc/loadavg") // it is only for the reader
	lastMinute, _, _ := strings.Cut(string(averages), " ")
	return lastMinute
}

// numberAfter reads the line that starts with a label, in Redis's INFO, /proc or /metrics.
func numberAfter(text, label string) (float64, error) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			number, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			return strconv.ParseFloat(number, 64)
		}
	}
	return 0, fmt.Errorf("no line starts with %q", label)
}

// until polls a condition.
func until(ctx context.Context, holds func() (bool, error)) error {
	for {
		if done, err := holds(); done || err != nil {
			return err
		}
		if err := pause(ctx, 250*time.Millisecond); err != nil {
			return err
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

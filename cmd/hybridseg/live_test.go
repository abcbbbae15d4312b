package main

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"hybridseg/stream/source/sourcetest"
)

func TestDemoFollowsALiveStreamUntilInterrupted(t *testing.T) {
	server := sourcetest.Start(sourcetest.Fault{After: 50})
	defer server.Close()
	server.Post(slices.Repeat([]string{"I met Barack Obama today"}, 100)...)
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	reader, writer := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- execute(ctx, []string{"demo", "--json", "--from", server.Jetstream + "?cursor=0"}, nil, writer, io.Discard)
		_ = writer.Close()
	}()
	found := false
	for lines := bufio.NewScanner(reader); lines.Scan(); {
		if line := lines.Text(); strings.Contains(line, `"final":true`) && strings.Contains(line, `"key":"barack obama"`) && strings.Contains(line, `"posts":60,`) {
			found = true
			interrupt()
		}
	}
	if status := <-status; status != 0 || !found {
		t.Errorf("got status %d; the first minute's record came: %t", status, found)
	}
}

func TestMistakesInFollowing(t *testing.T) {
	server := sourcetest.Start()
	defer server.Close()
	target := startProduceTarget(t)
	invoke(t, "", target.args()...).expect(t, 2, "either a file")
	invoke(t, "", target.args("--from", server.Jetstream, "posts.jsonl")...).expect(t, 2, "either a file")
	invoke(t, "", "demo", "--from", server.Jetstream, "--speed", "2").expect(t, 2, "--speed")
	invoke(t, "", target.args("--from", "posts.jsonl")...).expect(t, 2, "--from: expected bluesky")
	invoke(t, "", target.args("--from", server.Mastodon, "--mastodon-token-file", inputFile(t, "token", "wrong\n"))...).expect(t, 1, "401", "token")
}

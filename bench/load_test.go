package main

import (
	"slices"
	"testing"

	"hybridseg/stream/post"
)

var testCorpus = corpus{
	"Quillon & Harrow opens in Port Verrin today https://t.co/demo000001",
	`@demo did you see "Paper Harbour" last night? So good`,
	"rain",
}

func TestTheSeedDecidesTheLoad(t *testing.T) {
	load := func(seed uint64) []post.Post {
		return slices.Collect(testCorpus.generator(seed).spread(100, loadStart, loadSpan))
	}
	if !slices.Equal(load(1), load(1)) || slices.Equal(load(1), load(2)) {
		t.Error("loads should be equal exactly when their seeds are")
	}
}

func TestBothFormatsCarryTheSamePost(t *testing.T) {
	for want := range testCorpus.generator(1).spread(100, loadStart, loadSpan) {
		status := appendStatus(nil, want)
		if len(status) < 4000 {
			t.Fatalf("a status has only %d bytes", len(status))
		}
		for _, record := range [][]byte{status, post.AppendRecord(nil, want)} {
			if got, rejection := (post.Decoder{}).Decode(record); len(got) != 1 || got[0] != want {
				t.Fatalf("got %v, %v; want %v", got, rejection, want)
			}
		}
	}
}

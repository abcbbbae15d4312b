//go:build !linux

package heaplimit

func askForHugePages() {}

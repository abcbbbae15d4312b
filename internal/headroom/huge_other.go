//go:build !linux

package headroom

func askForHugePages() {}

package segment

import (
	"embed"

	"hybridseg/internal/sourcehash"
)

//go:embed *.go */*.go */*/*.go
var sources embed.FS

// SourceHash changes with the code of this package or of one below it.
func SourceHash() string { return sourcehash.Of(sources) }

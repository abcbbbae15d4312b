package strictmath_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// strictPackages returns those that compute what is published. The packages that reach the network
// only carry it, and their libraries would take minutes to compile.
func strictPackages(t *testing.T) (packages []string) {
	const imports = `{{.ImportPath}} {{join .Deps " "}}`
	for line := range strings.Lines(goForARM(t, "list", "-f", imports, "hybridseg/segment/...", "hybridseg/ner/...", "hybridseg/stream/...", "hybridseg/internal/...")) {
		if paths := strings.Fields(line); strings.HasPrefix(line, "hybridseg/") && !slices.Contains(paths, "net") {
			packages = append(packages, paths[0])
		}
	}
	return packages
}

func goForARM(t *testing.T, args ...string) string {
	command := exec.CommandContext(t.Context(), "go", args...)
	command.Env = append(os.Environ(), "GOARCH=arm64", "GOOS=linux", "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output[max(0, len(output)-2000):])
	}
	return string(output)
}

// unportable matches a line of the compiler's listing that has a fused multiply-add, or a call to a
// function of package math that processors round differently.
var unportable = regexp.MustCompile(`\((.+\.go:\d+)\)\s+(FN?M(?:ADD|SUB)[SD]|CALL\s+math\.(?:arch)?(?i:exp|log|pow\(|cbrt|hypot|a?sin|a?cos|a?tan|erf|l?gamma)\w*)`)

// unportableLines reads the compiler's listing of the packages, which Go's cache keeps after the first time.
func unportableLines(t *testing.T, packages ...string) (found []string) {
	var function string
	for line := range strings.Lines(goForARM(t, append([]string{"build", "-gcflags=-S"}, packages...)...)) {
		if name, _, starts := strings.Cut(line, " STEXT "); starts {
			function = name
		}
		if !strings.Contains(line, "\tF") && !strings.Contains(line, "\tmath.") {
			continue // the pattern is slow, and the listing long
		}
		if match := unportable.FindStringSubmatch(line); match != nil {
			found = append(found, function+" at "+match[1]+": "+match[2])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func TestResultsDoNotDependOnTheProcessor(t *testing.T) {
	for _, line := range unportableLines(t, strictPackages(t)...) {
		t.Errorf("%s: round the product, as in float64(a*b) + c, or call package strictmath", line)
	}
}

func TestTheCheckFindsEachKindOfFault(t *testing.T) {
	if found := unportableLines(t, "./testdata/careless"); len(found) != 6 {
		t.Errorf("found %q, want all six functions", found)
	}
}

package interop

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hybridseg/stream/source/sourcetest"
	"hybridseg/systemtest/testenv"
)

const alertsFile = "deployments/prometheus/alerts.yml"

func TestPrometheusScrapesUs(t *testing.T) {
	s := sharedServers(t)
	f := s.flow()
	s.createTopic(t, f.input, 2)
	_, first := f.consume(t)
	_, second := f.consume(t)
	live, source := sourcetest.Start(), testenv.Loopback(testenv.FreePort(t))
	defer live.Close()
	s.flow().start(t, nil, "produce", "--from", live.Jetstream, "--listen", source).WaitForLog("connected")
	prometheus := startPrometheus(t, first, second, source)
	// A rate needs a sample from before the rise.
	wantValue(t, prometheus, `sum(up) == 3`)
	live.Post("Heavy rain in London again")
	f.succeed(t, posts, "produce", "-")
	s.kcat(t, []string{"not a post\n"}, "-P", "-t", f.input)
	f.wantScanRecords(t)

	t.Run("conventions", func(t *testing.T) {
		for _, address := range []string{first, source} {
			page, _ := get(address, "/metrics")
			runTool(t, []string{page}, "promtool", "check", "metrics")
		}
	})
	t.Run("alerts", func(t *testing.T) {
		rules := readFile(t, alertsFile)
		for _, name := range regexp.MustCompile(`\b(hybridseg|process)_\w+`).FindAllString(rules, -1) {
			wantValue(t, prometheus, name)
		}
		// In good health every rule evaluates, and none is even pending.
		testenv.Eventually(t, "every rule to be healthy and inactive", func() bool {
			state, _ := get(prometheus, "/api/v1/rules")
			count := strings.Count(rules, "- alert:")
			return strings.Count(state, `"health":"ok"`) == count && strings.Count(state, `"state":"inactive"`) == count
		})
	})
}

// startPrometheus runs the configuration that Compose uses, sped up and pointed at two consumers and any sources.
func startPrometheus(t *testing.T, first, second string, sources ...string) (address string) {
	t.Helper()
	config := strings.NewReplacer("consumer-1:9464", first, "consumer-2:9464", second, "15s", "250ms",
		"alerts.yml", filepath.Join(testenv.Root(), alertsFile)).Replace(readFile(t, "deployments/prometheus/prometheus.yml"))
	config, _, _ = strings.Cut(config, "dns_sd_configs")
	config += "static_configs: [{targets: [" + strings.Join(sources, ", ") + "]}]\n"
	address = testenv.Loopback(testenv.FreePort(t))
	server := exec.CommandContext(t.Context(), "prometheus",
		"--config.file", writeFile(t, config), "--storage.tsdb.path", t.TempDir(), "--web.listen-address", address)
	testenv.Must(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's end kills it
	return address
}

func wantValue(t *testing.T, prometheus, expression string) {
	t.Helper()
	testenv.Eventually(t, "a value for "+expression, func() bool { return len(query(t, prometheus, expression)) > 0 })
}

func TestEachAlertIsTestedAndExplained(t *testing.T) {
	alerts := regexp.MustCompile(`- alert: (\w+)`).FindAllStringSubmatch(readFile(t, alertsFile), -1)
	if len(alerts) == 0 {
		t.Fatal("found no alerts")
	}
	for _, file := range []string{"deployments/prometheus/alerts_test.yml", "docs/operations.md"} {
		for _, alert := range alerts {
			if !strings.Contains(readFile(t, file), alert[1]) {
				t.Errorf("%s lacks %s", file, alert[1])
			}
		}
	}
}

// A misspelt variable would be ignored in silence.
func TestDeploymentsAndDocsNameRealVariables(t *testing.T) {
	variable := regexp.MustCompile(`HYBRIDSEG_[A-Z_]+`)
	help := flow{}.succeed(t, nil, "run", "--help") + flow{}.succeed(t, nil, "produce", "--help")
	known := append(variable.FindAllString(help, -1), "HYBRIDSEG_TEST_SERVERS")
	for _, file := range []string{"docker-compose.yml", "deployments/Dockerfile", "deployments/kubernetes/kustomization.yaml", "docs/access.md"} {
		for _, name := range variable.FindAllString(readFile(t, file), -1) {
			if !slices.Contains(known, name) {
				t.Errorf("%s names %s, which no command reads", file, name)
			}
		}
	}
}

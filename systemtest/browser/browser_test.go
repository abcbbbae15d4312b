//go:build unix

// Package browser uses the page as an editor would, in Chromium and Firefox at once, while a real
// Kafka and Redis fail under it. It needs HYBRIDSEG_TEST_SERVERS=real, chromium, chromedriver and
// firefox on PATH, and HYBRIDSEG_TEST_AXE naming axe-core's axe.min.js. '.ci/run browsers' provides them.
package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"

	"hybridseg/systemtest/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type object = map[string]any

// A browser is one tab, driven by WebDriver BiDi, which both browsers speak.
type browser struct {
	name   string
	socket *websocket.Conn
	tab    string
	calls  int
	errors []string // that the page has thrown
}

// start runs a program, and kills it and its children when the test ends.
func start(t *testing.T, name string, args ...string) {
	command := exec.Command(name, args...)
	home := t.TempDir()
	command.Env = append(os.Environ(), "HOME="+home, "TZ=UTC")
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	testenv.Must(t, command.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-command.Process.Pid, syscall.SIGKILL)
		_ = command.Wait() // it was killed
		// Its children may still be writing as they die.
		testenv.Eventually(t, "its files to go", func() bool { return os.RemoveAll(home) == nil })
	})
}

// Each of these starts a browser, and returns a function that waits for it.

func startFirefox(t *testing.T) func() *browser {
	port, profile := testenv.FreePort(t), t.TempDir()
	// A proxy that is not there keeps it from calling home. Loopback never goes through one.
	preferences := fmt.Sprintf(`user_pref("network.proxy.type", 1); user_pref("network.proxy.socks", "127.0.0.1");
		user_pref("network.proxy.socks_port", %d); user_pref("network.proxy.socks_remote_dns", true); user_pref("network.proxy.failover_direct", false);
		user_pref("network.proxy.allow_bypass", false);`, testenv.FreePort(t))
	testenv.Must(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o600))
	start(t, "firefox", "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", fmt.Sprint(port))
	return func() *browser {
		b := connect(t, "firefox", "ws://"+testenv.Loopback(port)+"/session")
		_, err := b.call("session.new", object{"capabilities": object{}})
		testenv.Must(t, err)
		return b.openTab(t)
	}
}

func startChromium(t *testing.T) func() *browser {
	binary, err := exec.LookPath("chromium")
	testenv.Must(t, err)
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + t.TempDir(),
	}
	if os.Geteuid() == 0 { // with which it does not start otherwise
		args = append(args, "--no-sandbox")
	}
	port := testenv.FreePort(t)
	start(t, "chromedriver", fmt.Sprint("--port=", port))
	return func() *browser {
		wanted, err := json.Marshal(object{"capabilities": object{"alwaysMatch": object{"webSocketUrl": true, "goog:chromeOptions": object{"binary": binary, "args": args}}}})
		testenv.Must(t, err)
		var session json.RawMessage
		testenv.Eventually(t, "chromedriver", func() bool {
			response, err := http.Post("http://"+testenv.Loopback(port)+"/session", "application/json", bytes.NewReader(wanted))
			return err == nil && errors.Join(json.NewDecoder(response.Body).Decode(&session), response.Body.Close()) == nil
		})
		url := gjson.GetBytes(session, "value.capabilities.webSocketUrl").Str
		if url == "" {
			t.Fatalf("chromedriver says %s", session)
		}
		return connect(t, "chromium", url).openTab(t)
	}
}

func connect(t *testing.T, name, url string) *browser {
	b := &browser{name: name}
	testenv.Eventually(t, name, func() bool {
		b.socket, _, _ = websocket.Dial(t.Context(), url, nil) //nolint:bodyclose // Dial closes it
		return b.socket != nil
	})
	b.socket.SetReadLimit(-1)
	return b
}

func (b *browser) openTab(t *testing.T) *browser {
	tab, err := b.call("browsingContext.create", object{"type": "tab"})
	testenv.Must(t, err)
	b.tab = tab.Get("context").Str
	_, err = b.call("session.subscribe", object{"events": []string{"log.entryAdded"}, "contexts": []string{b.tab}})
	testenv.Must(t, err)
	return b
}

func (b *browser) call(method string, params object) (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), testenv.Patience)
	defer cancel()
	b.calls++
	err := wsjson.Write(ctx, b.socket, object{"id": b.calls, "method": method, "params": params})
	for err == nil {
		var data []byte
		_, data, err = b.socket.Read(ctx)
		switch message := gjson.ParseBytes(data); {
		case message.Get("params.type").Str == "javascript" && message.Get("params.level").Str == "error":
			b.errors = append(b.errors, message.Get("params.text").Str)
		case message.Get("id").Int() != int64(b.calls):
		case message.Get("type").Str == "error":
			err = errors.New(message.Get("message").Str)
		default:
			return message.Get("result"), nil
		}
	}
	return gjson.Result{}, fmt.Errorf("%s: %w", method, err)
}

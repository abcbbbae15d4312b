package access_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/segmentio/kafka-go"

	"hybridseg/access"
)

const password = "hunter2"

// wantError checks that err gives the cause and keeps the password.
func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), password) {
		t.Errorf("got error %v, want one that says %q and hides the password", err, cause)
	}
}

func writeFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSecretDoesNotPrint(t *testing.T) {
	config := access.KafkaConfig{Username: "ada", Password: password}
	var out bytes.Buffer
	fmt.Fprintf(&out, "%v %+[1]v %#[1]v %s %[2]q", config, config.Password)
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "config", config, "password", config.Password)
	slog.New(slog.NewJSONHandler(&out, nil)).Info("", "config", config, "password", config.Password)
	out.WriteString(access.HideCredentials("unexpected argument redis://ada:x@hunter2@localhost"))
	if strings.Contains(out.String(), password) {
		t.Errorf("the password shows in %s", &out)
	}
}

func TestReadSecret(t *testing.T) {
	const variable = "TEST_PASSWORD"
	for content, want := range map[string]access.Secret{
		"hunter2": "hunter2", "hunter2\n": "hunter2", "hunter2\r\n": "hunter2", "\ufeffhunter2\r\n": "hunter2", "two words\n": "two words",
	} {
		if got, err := access.ReadSecret(variable, writeFile(t, content)); got != want || err != nil {
			t.Errorf("file %q: got %q, %v", content, string(got), err)
		}
	}
	_, err := access.ReadSecret(variable, writeFile(t, "\n"))
	wantError(t, err, "is empty")
	_, err = access.ReadSecret(variable, password)
	wantError(t, err, "read the password file")

	t.Setenv(variable, password)
	if got, err := access.ReadSecret(variable, ""); got != password || err != nil {
		t.Errorf("variable: got %q, %v", string(got), err)
	}
	_, err = access.ReadSecret(variable, writeFile(t, "other"))
	wantError(t, err, "both set")
}

func TestBrokersAsTyped(t *testing.T) {
	cluster, err := access.OpenKafka(access.KafkaConfig{Brokers: []string{"a:1", " b", "", "[::1]", "[::1]:2"}})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"a:1", "b:9092", "[::1]:9092", "[::1]:2"}; !slices.Equal(cluster.Brokers, want) {
		t.Errorf("got %q, want %q", cluster.Brokers, want)
	}
}

func TestWrongKafkaSettings(t *testing.T) {
	brokers, notPEM := []string{"localhost"}, writeFile(t, password)
	for cause, config := range map[string]access.KafkaConfig{
		"--brokers is empty":           {},
		"no scheme, user or password":  {Brokers: []string{"ada:hunter2@localhost:9092"}},
		"SASL needs all of":            {Brokers: brokers, Username: "ada", Password: password},
		"use plain, scram-sha-256":     {Brokers: brokers, SASL: "gssapi", Username: "ada", Password: password},
		"character that SCRAM forbids": {Brokers: brokers, SASL: "SCRAM-SHA-256", Username: "ada", Password: password + "\a"},
		"holds no PEM certificate":     {Brokers: brokers, TLS: access.TLS{CA: notPEM}},
		"go together":                  {Brokers: brokers, TLS: access.TLS{Cert: notPEM}},
		"load the client certificate":  {Brokers: brokers, TLS: access.TLS{Cert: notPEM, Key: notPEM}},
		"the name of a PEM file":       {Brokers: brokers, TLS: access.TLS{Cert: notPEM, Key: "-----BEGIN PRIVATE KEY-----\nhunter2"}},
	} {
		_, err := access.OpenKafka(config)
		wantError(t, err, cause)
	}
}

func TestWrongRedisSettings(t *testing.T) {
	for _, url := range []string{
		"http://ada:hunter2@localhost", "redis://ada:hunter2%@localhost", "redis://ada:hunter2/x@localhost",
		"redis://ada:x@hunter2/y@localhost", "redis://ada:x@hunter2#y@localhost", "redis://:1?hunter2@localhost", "redis://ada:hunter2", "",
	} {
		_, err := access.OpenRedis(access.RedisConfig{URL: url})
		wantError(t, err, "--redis is not a URL")
	}
	for cause, config := range map[string]access.RedisConfig{
		"needs a password":        {URL: "redis://hunter2@localhost"},
		"need a rediss:// URL":    {URL: "redis://localhost", TLS: access.TLS{CA: "ca.pem"}},
		"choose either":           {URL: "redis://localhost", Cluster: true, Master: "main"},
		"invalid database number": {URL: "redis://:hunter2@localhost/first"},
		"unexpected option":       {URL: "redis://localhost?password=hunter2"},
		"only database 0":         {URL: "redis://localhost/3", Cluster: true},
	} {
		_, err := access.OpenRedis(config)
		wantError(t, err, cause)
	}
}

func TestRedisRefusalIsPermanentAndAnOutageIsNot(t *testing.T) {
	server := miniredis.RunT(t)
	server.RequireUserAuth("ada", "p@ss/"+password)
	address := server.Addr()
	check := func(config access.RedisConfig) error {
		redis, err := access.OpenRedis(config)
		if err != nil {
			t.Fatal(err)
		}
		defer redis.Close()
		return redis.Check(t.Context())
	}
	right := access.RedisConfig{URL: "redis://ada:p%40ss%2Fhunter2@" + address}
	if err := errors.Join(check(right), check(access.RedisConfig{URL: address, Username: "ada", Password: "p@ss/hunter2"})); err != nil {
		t.Fatal(err)
	}

	refusal := check(access.RedisConfig{URL: right.URL, Password: password})
	wantError(t, refusal, "Redis at "+address+": wrong user name or password")
	server.Close()
	outage := check(right)
	wantError(t, outage, "Redis at "+address+": unreachable")
	if !access.Permanent(refusal) || access.Permanent(outage) {
		t.Errorf("permanent: refusal %v, outage %v", access.Permanent(refusal), access.Permanent(outage))
	}
}

func TestExplainKafka(t *testing.T) {
	cluster, err := access.OpenKafka(access.KafkaConfig{Brokers: []string{"localhost"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		err       error
		cause     string
		permanent bool
	}{
		{fmt.Errorf("fetch: %w", kafka.SASLAuthenticationFailed), "wrong user name or password", true},
		{kafka.TopicAuthorizationFailed, "no permission for the topic", true},
		{kafka.NotLeaderForPartition, "Not Leader", false},
		{io.ErrUnexpectedEOF, "closed the connection", false},
		{context.DeadlineExceeded, "no answer in time", false},
	} {
		got := cluster.Explain(cluster.Explain(test.err))
		wantError(t, got, test.cause)
		if access.Permanent(got) != test.permanent || strings.Count(got.Error(), "Kafka at") != 1 {
			t.Errorf("%v: got %q, permanent %v", test.err, got, access.Permanent(got))
		}
	}
	if cluster.Explain(nil) != nil || cluster.Explain(context.Canceled).Error() != context.Canceled.Error() {
		t.Error("success or cancellation was made a problem")
	}
}

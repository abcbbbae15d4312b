package interop

import (
	"slices"
	"strings"
	"testing"
)

func sasl(mechanism, user, password string) []string {
	return []string{"HYBRIDSEG_KAFKA_SASL=" + mechanism, "HYBRIDSEG_KAFKA_USERNAME=" + user, "HYBRIDSEG_KAFKA_PASSWORD=" + password}
}

func trusting(server string, authority identity) []string {
	return []string{"HYBRIDSEG_" + server + "_CA=" + authority.certFile}
}

func presenting(server string, client identity) []string {
	return []string{"HYBRIDSEG_" + server + "_CERT=" + client.certFile, "HYBRIDSEG_" + server + "_KEY=" + client.keyFile}
}

// through returns a flow that uses one of the broker's listeners.
func (s *servers) through(listener string, env ...[]string) flow {
	return s.flow(append(slices.Concat(env...), "HYBRIDSEG_BROKERS="+s.listeners[listener])...)
}

func TestKafkaAccess(t *testing.T) {
	s := sharedServers(t)
	trust := trusting("KAFKA", s.authority)
	passwordFile := []string{"HYBRIDSEG_KAFKA_PASSWORD_FILE=" + writeFile(t, password+"\n")}
	for name, f := range map[string]flow{
		"TLS":                    s.through("TLS", trust),
		"client certificate":     s.through("MUTUAL", trust, presenting("KAFKA", s.client)),
		"PLAIN over TLS":         s.through("SASLTLS", trust, sasl("plain", "ada", password)),
		"SCRAM-SHA-256":          s.through("SASL", sasl("scram-sha-256", "ada", password)),
		"SCRAM-SHA-512 over TLS": s.through("SASLTLS", trust, sasl("SCRAM-SHA-512", "ada", ""), passwordFile),
	} {
		t.Run(name, f.wantEndToEnd)
	}
}

func TestKafkaRefusals(t *testing.T) {
	s := sharedServers(t)
	trust, ada := trusting("KAFKA", s.authority), sasl("plain", "ada", password)
	otherName := strings.Replace(s.listeners["TLS"], "127.0.0.1", "localhost", 1)
	for _, test := range []struct {
		name  string
		flow  flow
		cause string
	}{
		{"wrong PLAIN password", s.through("SASLTLS", trust, sasl("plain", "ada", wrongPassword)), "wrong user name or password"},
		{"wrong SCRAM password", s.through("SASL", sasl("scram-sha-256", "ada", wrongPassword)), "wrong user name or password"},
		{"unknown user", s.through("SASL", sasl("scram-sha-256", "nobody", password)), "wrong user name or password"},
		{"other mechanism", s.through("SASL", sasl("scram-sha-512", "ada", password)), "does not offer"},
		{"SASL unasked", s.through("PLAINTEXT", ada), "does not use SASL"},
		{"unknown authority", s.through("TLS", []string{"HYBRIDSEG_KAFKA_TLS=true"}), "not trusted"},
		{"other host name", s.flow(append(trust, "HYBRIDSEG_BROKERS="+otherName)...), "not trusted"},
		{"no client certificate", s.through("MUTUAL", trust), "--kafka-cert"},
		{"unknown client certificate", s.through("MUTUAL", trust, presenting("KAFKA", s.stranger)), "--kafka-cert"},
	} {
		t.Run(test.name, func(t *testing.T) {
			test.flow.wantRefusal(t, test.cause, "run", "--listen=")
			test.flow.wantRefusal(t, test.cause, "produce", "-")
			test.flow.wantRefusal(t, test.cause, "tail")
		})
	}
}

func TestKafkaPermissions(t *testing.T) {
	s := sharedServers(t)
	t.Run("another's group", func(t *testing.T) {
		f := s.through("SASL", sasl("plain", "ada", password), []string{"HYBRIDSEG_GROUP=other"})
		f.wantRefusal(t, "no permission for the group", "run", "--listen=")
	})
	// run waits for a topic that it may not see, as for one that is missing.
	t.Run("no topics", func(t *testing.T) {
		f := s.through("SASL", sasl("plain", "guest", password))
		s.createTopic(t, f.input, 1)
		f.wantPatience(t, "not authorized")
		f.wantRefusal(t, "not authorized", "produce", "-")
	})
}

// A broker answers these by hanging up, as one that is restarting does.
func TestKafkaHangsUp(t *testing.T) {
	s := sharedServers(t)
	for name, f := range map[string]flow{
		"TLS left out":  s.through("TLS"),
		"SASL left out": s.through("SASL"),
		"TLS unasked":   s.through("PLAINTEXT", trusting("KAFKA", s.authority)),
	} {
		t.Run(name, func(t *testing.T) { f.wantPatience(t, "check --kafka-tls and --kafka-sasl") })
	}
}

package access

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/segmentio/kafka-go/sasl/plain"
	"github.com/segmentio/kafka-go/sasl/scram"
)

// KafkaConfig says where the brokers are and how to be let in.
type KafkaConfig struct {
	Brokers  []string // host:port
	UseTLS   bool     // implied by any file in TLS
	TLS      TLS
	SASL     string // plain, scram-sha-256 or scram-sha-512, in any case; empty means none
	Username string
	Password Secret
}

// Kafka holds what kafka-go needs to reach a cluster.
type Kafka struct {
	Brokers   []string
	Dialer    *kafka.Dialer    // for Reader and ConsumerGroup
	Transport *kafka.Transport // for Client and Writer
}

// OpenKafka validates config and reads its files. It makes no connection.
func OpenKafka(config KafkaConfig) (*Kafka, error) {
	brokers, err := brokerAddresses(config.Brokers)
	if err != nil {
		return nil, err
	}
	mechanism, err := config.mechanism()
	if err != nil {
		return nil, err
	}
	k := &Kafka{
		Brokers: brokers,
		Dialer:  &kafka.Dialer{ClientID: clientName, Timeout: dialTimeout, SASLMechanism: mechanism},
		// The transport learns of new topics and leaders only when its metadata expires.
		Transport: &kafka.Transport{ClientID: clientName, DialTimeout: dialTimeout, SASL: mechanism, MetadataTTL: time.Second},
	}
	if config.UseTLS || config.TLS != (TLS{}) {
		if k.Dialer.TLS, err = config.TLS.config(); err != nil {
			return nil, fmt.Errorf("TLS for Kafka: %w", err)
		}
		k.Transport.TLS = k.Dialer.TLS
	}
	return k, nil
}

func brokerAddresses(brokers []string) ([]string, error) {
	var addresses []string
	for _, broker := range brokers {
		broker = strings.TrimSpace(broker)
		if broker == "" {
			continue
		}
		if strings.ContainsAny(broker, "@/") {
			return nil, errors.New("--brokers takes host:port, with no scheme, user or password")
		}
		if _, _, err := net.SplitHostPort(broker); err != nil {
			broker = net.JoinHostPort(strings.Trim(broker, "[]"), "9092")
		}
		addresses = append(addresses, broker)
	}
	if len(addresses) == 0 {
		return nil, errors.New("--brokers is empty")
	}
	return addresses, nil
}

func (c KafkaConfig) mechanism() (sasl.Mechanism, error) {
	switch {
	case c.SASL == "" && c.Username == "" && c.Password == "":
		return nil, nil
	case c.SASL == "" || c.Username == "" || c.Password == "":
		return nil, errors.New("SASL needs all of --kafka-sasl, --kafka-username and a password " +
			"(HYBRIDSEG_KAFKA_PASSWORD or --kafka-password-file)")
	}
	var algorithm scram.Algorithm
	switch strings.ToLower(c.SASL) {
	case "plain":
		return plain.Mechanism{Username: c.Username, Password: string(c.Password)}, nil
	case "scram-sha-256":
		algorithm = scram.SHA256
	case "scram-sha-512":
		algorithm = scram.SHA512
	default:
		return nil, fmt.Errorf("--kafka-sasl is %q: use plain, scram-sha-256 or scram-sha-512", c.SASL)
	}
	mechanism, err := scram.Mechanism(algorithm, c.Username, string(c.Password))
	if err != nil {
		// The library's error quotes the password.
		return nil, errors.New("the Kafka user name or password has a character that SCRAM forbids")
	}
	return mechanism, nil
}

// Client returns a client on the shared transport.
func (k *Kafka) Client() *kafka.Client {
	return &kafka.Client{Addr: kafka.TCP(k.Brokers...), Transport: k.Transport}
}

// Check asks the cluster one question. A failure is a [*Problem].
func (k *Kafka) Check(ctx context.Context) error {
	attempt, cancel := context.WithTimeout(ctx, time.Duration(len(k.Brokers)+1)*dialTimeout)
	defer cancel()
	_, err := k.Client().Metadata(attempt, &kafka.MetadataRequest{Topics: []string{}})
	return k.Explain(err)
}

// Explain turns an error from kafka-go into a [*Problem]. Nil and cancellation pass unchanged.
func (k *Kafka) Explain(err error) error {
	return explain("Kafka at "+strings.Join(k.Brokers, ","), err, k.diagnose)
}

func (k *Kafka) diagnose(err error) (cause string, permanent bool) {
	if batch, ok := errors.AsType[kafka.WriteErrors](err); ok {
		err = errors.Join(batch...)
	}
	code, _ := errors.AsType[kafka.Error](err)
	switch code {
	case kafka.SASLAuthenticationFailed:
		return "wrong user name or password", true
	case kafka.UnsupportedSASLMechanism:
		return "the broker does not offer this --kafka-sasl mechanism", true
	case kafka.IllegalSASLState:
		return "this listener does not use SASL: leave out --kafka-sasl", true
	case kafka.TopicAuthorizationFailed:
		return "this user has no permission for a topic: check the ACLs", true
	case kafka.GroupAuthorizationFailed:
		return "this user has no permission for the group: check the ACLs", true
	case kafka.ClusterAuthorizationFailed:
		return "this user has no permission for the cluster: check the ACLs", true
	}
	return diagnoseNetwork(err, "kafka", "--kafka-tls and --kafka-sasl")
}

// Close drops the transport's connections.
func (k *Kafka) Close() { k.Transport.CloseIdleConnections() }

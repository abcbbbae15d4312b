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

	"hybridseg/internal/kafkanet"
)

// KafkaConfig says where the brokers are and how to be let in.
type KafkaConfig struct {
	Brokers  []string // host:port
	UseTLS   bool     // implied by any file in TLS
	TLS      TLS
	SASL     string // plain, scram-sha-256 or scram-sha-512, in any case; empty means none
	Username string
	Password Secret

	Dial func(ctx context.Context, network, address string) (net.Conn, error) // nil is TCP
}

// Kafka is the way to a cluster.
type Kafka struct {
	Brokers []string

	handle
	transport *kafka.Transport // for Client
}

type handle = kafkanet.Handle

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
	way := kafkanet.Config{Seeds: brokers, ClientID: clientName, Dial: config.Dial, SASL: mechanism}
	if way.Dial == nil {
		way.Dial = (&net.Dialer{Timeout: dialTimeout}).DialContext
	}
	if config.UseTLS || config.TLS != (TLS{}) {
		if way.TLS, err = config.TLS.config(); err != nil {
			return nil, fmt.Errorf("TLS for Kafka: %w", err)
		}
	}
	return &Kafka{
		Brokers: brokers, handle: kafkanet.New(way).Handle(),
		transport: &kafka.Transport{ClientID: clientName, Dial: way.Dial, TLS: way.TLS, SASL: mechanism, MetadataTTL: time.Second},
	}, nil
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

// Client returns kafka-go's own client, for tests and tools that administer a cluster. Once used, it
// asks one broker about every topic each second, so the service does not use it.
func (k *Kafka) Client() *kafka.Client {
	return &kafka.Client{Addr: kafka.TCP(k.Brokers...), Transport: k.transport}
}

// Check asks the cluster one question. A failure is a [*Problem].
func (k *Kafka) Check(ctx context.Context) error { return k.Explain(kafkanet.Of(k).Ping(ctx)) }

// Explain turns the error of a request into a [*Problem]. Nil and cancellation pass unchanged.
func (k *Kafka) Explain(err error) error {
	address := strings.Join(k.Brokers, ",")
	if one, ok := errors.AsType[*kafkanet.BrokerError](err); ok {
		address = one.Address
	}
	return explain("Kafka at "+address, err, k.diagnose)
}

func (k *Kafka) diagnose(err error) (cause string, permanent bool) {
	code, _ := errors.AsType[kafka.Error](err)
	switch code {
	case kafka.SASLAuthenticationFailed:
		return "wrong user name or password", true
	case kafka.UnsupportedSASLMechanism:
		return "the broker does not offer this --kafka-sasl mechanism", true
	case kafka.IllegalSASLState:
		return "this listener does not use SASL: leave out --kafka-sasl", true
	case kafka.TopicAuthorizationFailed:
		return "this user has no permission for the topic: check the ACLs", true
	case kafka.GroupAuthorizationFailed:
		return "this user has no permission for the group: check the ACLs", true
	case kafka.ClusterAuthorizationFailed:
		return "this user has no permission for the cluster: check the ACLs", true
	case kafka.InvalidSessionTimeout:
		return "--session-timeout is outside the broker's group.min.session.timeout.ms and group.max.session.timeout.ms", true
	case kafka.InvalidTopic, kafka.InvalidRecord:
		return err.Error(), true
	case kafka.UnknownTopicOrPartition:
		return "the topic does not exist", false
	case kafka.NotEnoughReplicas, kafka.NotEnoughReplicasAfterAppend:
		return "fewer replicas are in sync than the topic's min.insync.replicas", false
	case 0:
	default:
		return err.Error(), false // a code passes for a network error
	}
	if kafkanet.Of(k).Admitted() {
		return diagnoseNetwork(err, "kafka", "")
	}
	return diagnoseNetwork(err, "kafka", "--kafka-tls and --kafka-sasl")
}

// Close drops the connections.
func (k *Kafka) Close() {
	kafkanet.Of(k).Close()
	k.transport.CloseIdleConnections()
}

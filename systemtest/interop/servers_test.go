package interop

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/pbkdf2"
	"crypto/rand"
	"crypto/sha256"
	"crypto/sha512"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/segmentio/kafka-go"

	"hybridseg/access"
	"hybridseg/systemtest/testenv"
)

// servers is what the tests share: one broker with a listener for each way in, and an open Redis.
type servers struct {
	authority, server, client, stranger identity

	broker    *testenv.Server
	listeners map[string]string // addresses by name
	admin     *kafka.Client
	redis     string
}

var running *servers

// sessionLife is how long a SASL session lasts on the listener called EXPIRING.
const sessionLife = 1500 * time.Millisecond

func sharedServers(t *testing.T) *servers {
	t.Helper()
	testenv.Real(t)
	if running == nil {
		shared := testenv.Shared(t)
		s := &servers{authority: newIdentity(shared, "authority", nil), stranger: newIdentity(shared, "stranger", nil)}
		s.server, s.client = newIdentity(shared, "server", &s.authority), newIdentity(shared, "client", &s.authority)
		s.startBroker(shared)
		s.addUsers(shared)
		s.redis = startRedis(shared).Addr()
		running = s
	}
	return running
}

// flow uses the open listener and the open Redis, unless env says otherwise.
func (s *servers) flow(env ...string) flow {
	return newFlow(append([]string{"HYBRIDSEG_BROKERS=" + s.broker.Addr(), "HYBRIDSEG_REDIS=redis://" + s.redis}, env...)...)
}

func (s *servers) startBroker(t testing.TB) {
	s.broker = testenv.NewServer(t, "kafka")
	controller := testenv.Loopback(testenv.FreePort(t))
	s.listeners = map[string]string{"PLAINTEXT": s.broker.Addr()}
	listeners := []string{"PLAINTEXT://" + s.broker.Addr(), "CONTROLLER://" + controller}
	for _, name := range []string{"TLS", "MUTUAL", "SASL", "SASLTLS", "EXPIRING"} {
		s.listeners[name] = testenv.Loopback(testenv.FreePort(t))
		listeners = append(listeners, name+"://"+s.listeners[name])
	}
	config := []string{
		"controller.quorum.voters=1@" + controller,
		"listeners=" + strings.Join(listeners, ","),
		"listener.security.protocol.map=PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,TLS:SSL,MUTUAL:SSL,SASL:SASL_PLAINTEXT,SASLTLS:SASL_SSL,EXPIRING:SASL_PLAINTEXT",
		"ssl.keystore.type=PEM", "ssl.keystore.location=" + s.server.bothFile,
		"ssl.truststore.type=PEM", "ssl.truststore.location=" + s.authority.certFile,
		"listener.name.mutual.ssl.client.auth=required",
		"listener.name.sasl.sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-256",
		"listener.name.sasltls.sasl.enabled.mechanisms=PLAIN,SCRAM-SHA-512",
		"listener.name.expiring.sasl.enabled.mechanisms=PLAIN",
		fmt.Sprint("listener.name.expiring.plain.connections.max.reauth.ms=", sessionLife.Milliseconds()),
		"authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer",
		"super.users=User:ANONYMOUS",
		"auto.create.topics.enable=false",
	}
	const module = "listener.name.%s.sasl.jaas.config=org.apache.kafka.common.security.%s required%s;"
	plainUsers := fmt.Sprintf(" user_ada=%q user_guest=%[1]q", password)
	s.broker.Configure(t, append(config,
		fmt.Sprintf(module, "sasl.plain", "plain.PlainLoginModule", plainUsers),
		fmt.Sprintf(module, "expiring.plain", "plain.PlainLoginModule", plainUsers),
		fmt.Sprintf(module, "sasltls.plain", "plain.PlainLoginModule", plainUsers),
		fmt.Sprintf(module, "sasl.scram-sha-256", "scram.ScramLoginModule", ""),
		fmt.Sprintf(module, "sasltls.scram-sha-512", "scram.ScramLoginModule", ""))...)
	s.broker.Start(t)

	cluster, err := access.OpenKafka(access.KafkaConfig{Brokers: []string{s.broker.Addr()}})
	testenv.Must(t, err)
	t.Cleanup(cluster.Close)
	s.admin = cluster.Client()
}

// addUsers gives ada and the client certificate the permissions that docs/access.md lists, and guest none.
func (s *servers) addUsers(t testing.TB) {
	const iterations = 4096
	salt := []byte(rand.Text())
	salted256, err256 := pbkdf2.Key(sha256.New, password, salt, iterations, sha256.Size)
	salted512, err512 := pbkdf2.Key(sha512.New, password, salt, iterations, sha512.Size)
	testenv.Must(t, errors.Join(err256, err512))
	for mechanism, salted := range map[kafka.ScramMechanism][]byte{kafka.ScramMechanismSha256: salted256, kafka.ScramMechanismSha512: salted512} {
		response, err := s.admin.AlterUserScramCredentials(t.Context(), &kafka.AlterUserScramCredentialsRequest{
			Upsertions: []kafka.UserScramCredentialsUpsertion{{Name: "ada", Mechanism: mechanism, Iterations: iterations, Salt: salt, SaltedPassword: salted}},
		})
		testenv.Must(t, err)
		testenv.Must(t, response.Results[0].Error)
	}

	var acls []kafka.ACLEntry
	allow := func(resource kafka.ResourceType, prefix string, operations ...kafka.ACLOperationType) {
		for _, principal := range []string{"User:ada", "User:CN=client"} {
			for _, operation := range operations {
				acls = append(acls, kafka.ACLEntry{
					Principal: principal, Host: "*", PermissionType: kafka.ACLPermissionTypeAllow, Operation: operation,
					ResourceType: resource, ResourceName: prefix, ResourcePatternType: kafka.PatternTypePrefixed,
				})
			}
		}
	}
	for _, prefix := range []string{"tweets", "entities"} {
		allow(kafka.ResourceTypeTopic, prefix, kafka.ACLOperationTypeCreate, kafka.ACLOperationTypeRead, kafka.ACLOperationTypeWrite)
	}
	allow(kafka.ResourceTypeGroup, "hybridseg", kafka.ACLOperationTypeRead, kafka.ACLOperationTypeDelete)
	response, err := s.admin.CreateACLs(t.Context(), &kafka.CreateACLsRequest{ACLs: acls})
	testenv.Must(t, err)
	testenv.Must(t, errors.Join(response.Errors...))
	// The broker applies changes in order, so once it lists these it also knows the passwords.
	testenv.Eventually(t, "the broker to learn the ACLs", func() bool {
		known, err := s.admin.DescribeACLs(t.Context(), &kafka.DescribeACLsRequest{Filter: kafka.ACLFilter{
			ResourceTypeFilter: kafka.ResourceTypeGroup, ResourcePatternTypeFilter: kafka.PatternTypeAny,
			Operation: kafka.ACLOperationTypeAny, PermissionType: kafka.ACLPermissionTypeAny,
		}})
		return err == nil && len(known.Resources) > 0
	})
}

func (s *servers) createTopic(t *testing.T, name string, partitions int, config ...kafka.ConfigEntry) {
	t.Helper()
	response, err := s.admin.CreateTopics(t.Context(), &kafka.CreateTopicsRequest{
		Topics: []kafka.TopicConfig{{Topic: name, NumPartitions: partitions, ReplicationFactor: 1, ConfigEntries: config}},
	})
	testenv.Must(t, err)
	testenv.Must(t, response.Errors[name])
}

func startRedis(t testing.TB, config ...string) *testenv.Server {
	t.Helper()
	server := testenv.NewServer(t, "redis")
	server.Configure(t, config...)
	server.Start(t)
	return server
}

// An identity is a certificate for 127.0.0.1 with its key.
type identity struct {
	certFile, keyFile, bothFile string

	certificate *x509.Certificate
	key         *ecdsa.PrivateKey
}

// newIdentity makes an authority if issuer is nil.
func newIdentity(t testing.TB, name string, issuer *identity) identity {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testenv.Must(t, err)
	id := identity{key: key, certificate: &x509.Certificate{
		Subject:     pkix.Name{CommonName: name},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: issuer == nil, BasicConstraintsValid: true,
	}}
	if issuer == nil {
		issuer = &id
	}
	certDER, err := x509.CreateCertificate(rand.Reader, id.certificate, issuer.certificate, key.Public(), issuer.key)
	testenv.Must(t, err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	testenv.Must(t, err)
	certPEM := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}))
	keyPEM := string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}))
	id.certFile, id.keyFile, id.bothFile = writeFile(t, certPEM), writeFile(t, keyPEM), writeFile(t, keyPEM+certPEM)
	return id
}

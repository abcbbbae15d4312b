package testenv

import (
	"cmp"
	"context"
	"net"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"

	"hybridseg/internal/access"
	"hybridseg/internal/embedded"
)

// A Kafka is a broker of the kind that HYBRIDSEG_TEST_SERVERS asks for. Its data outlives a restart.
type Kafka struct {
	Addr   string
	Client *access.Kafka // goes straight to Addr, whatever is advertised

	advertised string
	server     *Server // nil if embedded
	dir        string
	cluster    *kfake.Cluster
}

// StartKafka starts a broker that tells clients to reach it at the advertised address, such as a
// proxy's, or at its own if that is empty.
func StartKafka(t testing.TB, advertised string) *Kafka {
	t.Helper()
	k := &Kafka{}
	if IsReal() {
		k.server = NewServer(t, "kafka")
		k.Addr = k.server.Addr()
		// The broker calls itself during a transaction, and must not go through a proxy for that.
		own := "OWN://" + Loopback(FreePort(t))
		k.server.Configure(t,
			"listeners=PLAINTEXT://"+k.Addr+","+own+",CONTROLLER://"+Loopback(k.server.controllerPort),
			"advertised.listeners=PLAINTEXT://"+cmp.Or(advertised, k.Addr)+","+own,
			"listener.security.protocol.map=PLAINTEXT:PLAINTEXT,OWN:PLAINTEXT,CONTROLLER:PLAINTEXT",
			"inter.broker.listener.name=OWN")
	} else {
		k.Addr, k.dir = Loopback(FreePort(t)), t.TempDir()
		t.Cleanup(func() { k.cluster.Close() })
	}
	k.advertised = cmp.Or(advertised, k.Addr)
	k.Start(t)

	var err error
	k.Client, err = access.OpenKafka(access.KafkaConfig{Brokers: []string{k.Addr}})
	Must(t, err)
	k.Client.Transport.Dial, k.Client.Dialer.DialFunc = k.Dial, k.Dial
	t.Cleanup(k.Client.Close)
	return k
}

// Dial connects to the broker, whatever address it is given.
func (k *Kafka) Dial(ctx context.Context, network, _ string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, network, k.Addr)
}

// Start starts a broker that has been killed.
func (k *Kafka) Start(t testing.TB) {
	t.Helper()
	if k.server != nil {
		k.server.Start(t)
		return
	}
	listener, err := net.Listen("tcp", k.Addr)
	Must(t, err)
	address, err := net.ResolveTCPAddr("tcp", k.advertised)
	Must(t, err)
	k.cluster, err = embedded.NewBroker(advertising{listener, address}, 0, kfake.DataDir(k.dir))
	Must(t, err)
}

// Kill stops the broker: a real one as a crash would.
func (k *Kafka) Kill(t testing.TB) {
	t.Helper()
	if k.server != nil {
		k.server.Kill(t)
	} else {
		k.cluster.Close()
	}
}

type advertising struct {
	net.Listener
	address net.Addr
}

func (a advertising) Addr() net.Addr { return a.address }

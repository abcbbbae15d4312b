package testenv

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"golang.org/x/sync/errgroup"

	"hybridseg/access"
	"hybridseg/access/embedded"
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
	k.connect(t, k.Addr)
	return k
}

// StartCluster starts three Apache Kafka brokers, and returns a Kafka that stands for them all. A
// topic has three replicas by default, of which two must be in sync. brokers[i] has the id i+1.
func StartCluster(t testing.TB) (_ *Kafka, brokers []*Server) {
	t.Helper()
	var voters, addresses []string
	for i := range 3 {
		brokers = append(brokers, NewServer(t, "kafka"))
		voters = append(voters, fmt.Sprint(i+1, "@", Loopback(brokers[i].controllerPort)))
		addresses = append(addresses, brokers[i].Addr())
	}
	var starting errgroup.Group // none is ready until a second one is there to vote
	for i, broker := range brokers {
		broker.Configure(t, fmt.Sprint("node.id=", i+1), "controller.quorum.voters="+strings.Join(voters, ","),
			"default.replication.factor=3", "offsets.topic.replication.factor=3", "min.insync.replicas=2",
			"auto.leader.rebalance.enable=false")
		starting.Go(func() error { return broker.control("start") })
	}
	Must(t, starting.Wait())
	k := &Kafka{Addr: addresses[0]}
	k.connect(t, addresses...)
	return k, brokers
}

func (k *Kafka) connect(t testing.TB, brokers ...string) {
	t.Helper()
	var err error
	k.Client, err = access.OpenKafka(access.KafkaConfig{Brokers: brokers, Dial: k.Dial})
	Must(t, err)
	t.Cleanup(k.Client.Close)
}

// Dial connects to a broker, past any proxy at the advertised address.
func (k *Kafka) Dial(ctx context.Context, network, address string) (net.Conn, error) {
	if address == k.advertised {
		address = k.Addr
	}
	return new(net.Dialer).DialContext(ctx, network, address)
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

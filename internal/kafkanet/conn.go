package kafkanet

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"github.com/segmentio/kafka-go"
	"github.com/segmentio/kafka-go/protocol"
	"github.com/segmentio/kafka-go/protocol/apiversions"
	"github.com/segmentio/kafka-go/protocol/saslauthenticate"
	"github.com/segmentio/kafka-go/protocol/saslhandshake"
	"github.com/segmentio/kafka-go/sasl"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// patience is how long a broker may be silent. A whole exchange has no limit, so that a large one
// gets through a slow link.
const patience = 10 * time.Second

// A Call is one request.
type Call struct {
	Request any           // a [protocol.Message], or a [kmsg.Request] set to the highest version that it may have
	Wait    time.Duration // how long the request allows the broker to hold it
	Buffer  *[]byte       // if set, the memory for a kmsg response, which refers to it
}

// A conn is a connection that carries one request at a time.
type conn struct {
	socket   *patientSocket
	wire     *protocol.Conn
	clientID string
	versions map[int16]int16 // the broker's highest, by API key
	lastUsed time.Time
	retireAt time.Time // before its SASL session expires; zero is never
}

func connect(ctx context.Context, config Config, address string) (*conn, error) {
	socket, err := config.Dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	c := &conn{socket: &patientSocket{Conn: socket}, clientID: config.ClientID, versions: map[int16]int16{}}
	socket = c.socket
	if config.TLS != nil {
		secure := config.TLS.Clone()
		secure.ServerName, _, _ = net.SplitHostPort(address) // Dial has accepted it
		socket = tls.Client(socket, secure)
	}
	c.wire = protocol.NewConn(socket, config.ClientID)
	if err = c.agreeVersions(ctx); err == nil && config.SASL != nil {
		err = c.authenticate(ctx, config.SASL)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *conn) close() { _ = c.socket.Close() }

func (c *conn) agreeVersions(ctx context.Context) error {
	message, err := c.exchange(ctx, Call{Request: &apiversions.Request{}})
	if err != nil {
		return err
	}
	response := message.(*apiversions.Response)
	shared := map[protocol.ApiKey]int16{}
	for _, api := range response.ApiKeys {
		key := protocol.ApiKey(api.ApiKey)
		c.versions[api.ApiKey], shared[key] = api.MaxVersion, key.SelectVersion(api.MinVersion, api.MaxVersion)
	}
	c.wire.SetVersions(shared)
	return Code(response.ErrorCode)
}

func (c *conn) authenticate(ctx context.Context, mechanism sasl.Mechanism) error {
	began := time.Now()
	message, err := c.exchange(ctx, Call{Request: &saslhandshake.Request{Mechanism: mechanism.Name()}})
	if err != nil {
		return err
	}
	if err := Code(message.(*saslhandshake.Response).ErrorCode); err != nil {
		return err
	}
	session, token, err := mechanism.Start(ctx)
	for done := false; err == nil && !done; {
		if message, err = c.exchange(ctx, Call{Request: &saslauthenticate.Request{AuthBytes: token}}); err != nil {
			return err
		}
		response := message.(*saslauthenticate.Response)
		if err := Code(response.ErrorCode); err != nil {
			return err
		}
		if response.SessionLifetimeMs > 0 {
			c.retireAt = began.Add(time.Duration(response.SessionLifetimeMs) * time.Millisecond / 4 * 3)
		}
		done, token, err = session.Next(ctx, response.AuthBytes)
	}
	return err
}

// exchange sends a request and reads its response. After an error the connection is of no use.
func (c *conn) exchange(ctx context.Context, call Call) (response any, err error) {
	if !c.supports(call.Request) { // it would hang up
		return nil, kafka.UnsupportedVersion
	}
	stop := context.AfterFunc(ctx, c.close)
	c.socket.wait = call.Wait
	if request, ok := call.Request.(kmsg.Request); ok {
		response, err = c.exchangeKmsg(request, call.Buffer)
	} else {
		response, err = c.wire.RoundTrip(call.Request.(protocol.Message))
	}
	if !stop() {
		return nil, context.Cause(ctx)
	}
	c.lastUsed = time.Now()
	return response, err
}

func (c *conn) supports(request any) (known bool) {
	switch request := request.(type) {
	case *apiversions.Request, *saslhandshake.Request, *saslauthenticate.Request:
		return true
	case kmsg.Request:
		_, known = c.versions[request.Key()]
	case protocol.Message:
		_, known = c.versions[int16(request.ApiKey())]
	}
	return known
}

func (c *conn) exchangeKmsg(request kmsg.Request, buffer *[]byte) (kmsg.Response, error) {
	request.SetVersion(min(request.GetVersion(), c.versions[request.Key()]))
	if _, err := c.wire.Write(kmsg.NewRequestFormatter(kmsg.FormatterClientID(c.clientID)).AppendRequest(nil, request, 0)); err != nil {
		return nil, err
	}
	var header struct{ Size, CorrelationID int32 }
	if err := binary.Read(c.wire, binary.BigEndian, &header); err != nil {
		return nil, err
	}
	size := int(header.Size) - 4
	if size <= 0 || header.CorrelationID != 0 {
		return nil, fmt.Errorf("its answer to %s is malformed", kmsg.NameForKey(request.Key()))
	}
	if buffer == nil {
		buffer = new([]byte)
	}
	*buffer = slices.Grow((*buffer)[:0], size)[:size]
	body := *buffer
	if _, err := io.ReadFull(c.wire, body); err != nil {
		return nil, err
	}
	response := request.ResponseKind()
	if response.IsFlexible() {
		body = body[1:] // the count of the header's tagged fields, of which Kafka defines none
	}
	return response, response.ReadFrom(body)
}

// Code returns the error that a response's code stands for, or nil.
func Code(code int16) error {
	if code == 0 {
		return nil
	}
	return kafka.Error(code)
}

// A patientSocket gives up on a peer that stops, but not on one that is slow.
type patientSocket struct {
	net.Conn
	wait time.Duration // beyond patience
}

func (s *patientSocket) Read(p []byte) (int, error) {
	_ = s.SetReadDeadline(time.Now().Add(patience + s.wait)) // if it fails, so does the read
	return s.Conn.Read(p)
}

func (s *patientSocket) Write(p []byte) (int, error) {
	_ = s.SetWriteDeadline(time.Now().Add(patience + s.wait))
	return s.Conn.Write(p)
}

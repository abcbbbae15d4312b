package access

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"

	"hybridseg/internal/kafkanet"
)

// A Problem is a failure to use a server, in words for an operator. Its text stays the same from
// one attempt to the next, so a caller that retries can log it only when it changes.
type Problem struct {
	Server    string // such as "Redis at localhost:6379"
	Cause     string
	Permanent bool // a setting is wrong, so waiting will not help
	err       error
}

func (p *Problem) Error() string { return p.Server + ": " + p.Cause }

func (p *Problem) Unwrap() error { return p.err }

// Permanent reports whether err is a [*Problem] that waiting will not cure.
func Permanent(err error) bool {
	problem, ok := errors.AsType[*Problem](err)
	return ok && problem.Permanent
}

func explain(server string, err error, diagnose func(error) (cause string, permanent bool)) error {
	if _, explained := errors.AsType[*Problem](err); explained || err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	cause, permanent := diagnose(err)
	return &Problem{Server: server, Cause: cause, Permanent: permanent, err: err}
}

// refusingAlert matches the TLS alerts that judge us. Others, such as "internal error", may pass.
var refusingAlert = regexp.MustCompile("certificate|handshake failure|protocol version")

// diagnoseNetwork covers what Kafka and Redis share. flagPrefix starts the server's flags, and
// protocolFlags names those that choose what is spoken on the connection, or is "" if they are known to be right.
func diagnoseNetwork(err error, flagPrefix, protocolFlags string) (cause string, permanent bool) {
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Sprintf("its certificate is not trusted (%v): check the host name and --%s-ca", untrusted.Err, flagPrefix), true
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok && protocolFlags != "" {
		return "it does not speak TLS: check " + protocolFlags, true
	}
	advise := func(cause, advice string) string {
		if protocolFlags == "" {
			return cause
		}
		return cause + ": if this lasts, check " + advice + protocolFlags
	}
	operation, _ := errors.AsType[*net.OpError](err)
	timeout, _ := errors.AsType[net.Error](err)
	switch {
	case operation != nil && operation.Op == "remote error" && refusingAlert.MatchString(operation.Err.Error()):
		return fmt.Sprintf("it refused the handshake (%v): check --%s-cert and --%[2]s-key", operation.Err, flagPrefix), true
	case operation != nil && operation.Op == "dial":
		return fmt.Sprintf("unreachable (%v)", operation), false
	case kafkanet.HungUp(err):
		return advise("it closed the connection", ""), false
	case timeout != nil && timeout.Timeout():
		return advise("no answer in time", "the address and "), false
	}
	return strings.ReplaceAll(err.Error(), "\n", "; "), false
}

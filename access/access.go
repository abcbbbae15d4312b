// Package access connects to Kafka and Redis as an operator has secured them, and says in one
// line why a connection failed. No error or string that it returns holds a secret.
package access

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"
)

const (
	clientName  = "hybridseg"
	dialTimeout = 5 * time.Second
)

// A Secret is a password that does not show when it is printed, logged or marshalled.
type Secret string

const hidden = "[hidden]"

func (Secret) String() string { return hidden }

// GoString hides the secret from the %#v verb.
func (Secret) GoString() string { return hidden }

// MarshalText hides the secret from JSON and from log handlers.
func (Secret) MarshalText() ([]byte, error) { return []byte(hidden), nil }

var credentials = regexp.MustCompile(`://\S*@`)

// HideCredentials hides the user and password of any URL in a text that is not ours.
func HideCredentials(text string) string { return credentials.ReplaceAllString(text, "://"+hidden+"@") }

// ReadSecret returns the secret in file or, if file is empty, in the environment variable.
func ReadSecret(variable, file string) (Secret, error) {
	value := os.Getenv(variable)
	if file == "" {
		return Secret(value), nil
	}
	if value != "" {
		return "", fmt.Errorf("%s and a password file are both set: keep one", variable)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		// The path is left out, because a password is easily typed in its place.
		return "", fmt.Errorf("read the password file that stands for %s: %w", variable, errors.Unwrap(err))
	}
	value = strings.TrimRight(strings.TrimPrefix(string(content), "\ufeff"), "\r\n")
	if value == "" {
		return "", fmt.Errorf("the password file %s is empty", file)
	}
	return Secret(value), nil
}

// TLS names the PEM files of an encrypted connection. The server's certificate is always verified.
type TLS struct {
	CA        string // authorities to trust; empty means the system's
	Cert, Key string // the client's certificate and key; empty means none
}

func (t TLS) config() (*tls.Config, error) {
	if strings.Contains(t.CA+t.Cert+t.Key, "-----BEGIN") {
		// Failing to open it would print the key.
		return nil, errors.New("give the name of a PEM file, not its content")
	}
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if t.CA != "" {
		authorities, err := os.ReadFile(t.CA)
		if err != nil {
			return nil, fmt.Errorf("read the CA file: %w", err)
		}
		config.RootCAs = x509.NewCertPool()
		if !config.RootCAs.AppendCertsFromPEM(authorities) {
			return nil, fmt.Errorf("the CA file %s holds no PEM certificate", t.CA)
		}
	}
	if (t.Cert == "") != (t.Key == "") {
		return nil, errors.New("a client certificate and its key go together: give both")
	}
	if t.Cert != "" {
		if _, err := tls.LoadX509KeyPair(t.Cert, t.Key); err != nil {
			return nil, fmt.Errorf("load the client certificate: %w", err)
		}
		// Read at each handshake, so that a renewed certificate needs no restart.
		config.GetClientCertificate = func(*tls.CertificateRequestInfo) (*tls.Certificate, error) {
			pair, err := tls.LoadX509KeyPair(t.Cert, t.Key)
			return &pair, err
		}
	}
	return config, nil
}

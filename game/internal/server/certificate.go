//go:build !js

package server

import (
	"crypto/tls"
	"os"
	"sync"
	"time"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/msg"
)

// certificate follows its two files, so that a renewal needs no restart.
type certificate struct {
	config *Config

	mu       sync.Mutex
	current  *tls.Certificate
	modified [2]time.Time // when the files were last tried
}

// tlsConfig returns nil for a server without TLS.
func (c *Config) tlsConfig() (*tls.Config, error) {
	if c.CertFile == "" {
		return nil, nil
	}
	cert := &certificate{config: c}
	if err := cert.refresh(); err != nil {
		return nil, err
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}, GetCertificate: cert.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refresh(); err != nil && c.config.Log != nil {
		c.config.Log("%s", lang.Error(msg.Wrap(err, "server.certificate_kept")))
	}
	return c.current, nil
}

func (c *certificate) refresh() error {
	var modified [2]time.Time
	for i, path := range []string{c.config.CertFile, c.config.KeyFile} {
		if info, err := os.Stat(path); err == nil { // loading says why not
			modified[i] = info.ModTime()
		}
	}
	if c.current != nil && modified == c.modified {
		return nil
	}
	c.modified = modified
	pair, err := tls.LoadX509KeyPair(c.config.CertFile, c.config.KeyFile)
	if err != nil {
		return msg.Wrap(err, "server.bad_certificate",
			msg.Text("Certificate", c.config.CertFile), msg.Text("Key", c.config.KeyFile))
	}
	c.current = &pair
	return nil
}

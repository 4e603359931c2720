//go:build !js

package signaling

import (
	"crypto/tls"
	"errors"
	"net/http"

	"github.com/coder/websocket"
)

// dialOptions go straight to the address that the player named: through no
// proxy, which the links could not use anyway, and after no redirect.
func dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{HTTPClient: &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

func strangeAnswer(err error) failure {
	if bad := new(tls.CertificateVerificationError); errors.As(err, &bad) {
		return failure{untrusted, bad.Err.Error()}
	}
	return failure{kind: stranger}
}

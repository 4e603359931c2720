//go:build !js && !linux

package netlimit

import "net"

// answerFromAskedAddress leaves the choice to the system. A server with several addresses has to listen on one.
func answerFromAskedAddress(conn *net.UDPConn) net.PacketConn { return conn }

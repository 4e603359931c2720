//go:build !js

package rtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"

	"github.com/ackack-rts/ackack/net/wire"
)

func newAPI(loopback bool) *webrtc.API {
	// Failures reach the player as events. Pion's own log would only garble a
	// terminal, unless PION_LOG_DEBUG or the like asks for it.
	logs := logging.NewDefaultLoggerFactory()
	if logs.DefaultLogLevel == logging.LogLevelError {
		logs.DefaultLogLevel = logging.LogLevelDisabled
	}
	s := webrtc.SettingEngine{LoggerFactory: logs}

	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	s.SetIncludeLoopbackCandidate(true)
	if loopback {
		s.SetIPFilter(net.IP.IsLoopback)
		s.SetRemoteIPFilter(net.IP.IsLoopback)
	}
	// A browser hides its address behind an mDNS name. Its first check reveals
	// the address anyway, so take that at once instead of asking the LAN.
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	s.SetPrflxAcceptanceMinWait(0)
	s.SetICEMaxBindingRequests(100)

	// A link that outlasts a frozen peer or a pulled cable is back sooner than
	// a new one would be.
	s.SetICETimeouts(5*time.Second, 5*time.Minute, 2*time.Second)
	// Our traffic is a trickle and its losses are not congestion. Left alone,
	// SCTP would shrink its window, and after an outage back off for a minute.
	s.SetSCTPRTOMax(time.Second)
	s.SetSCTPMinCwnd(2 * wire.MaxPacket)
	return webrtc.NewAPI(webrtc.WithSettingEngine(s))
}

// receiveBytes matters only in a browser.
func receiveBytes(*webrtc.DataChannel) {}

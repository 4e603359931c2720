//go:build !js

package rtc

import (
	"net"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/webrtc/v4"
)

// Available is nil if this program can make links, as a desktop always can.
func Available() error { return nil }

// engine makes connections. Here it is pion.
type engine struct{ api *webrtc.API }

func newEngine(loopback bool) engine {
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
	// Our traffic is a trickle or paces itself, and its losses are not congestion. Left alone,
	// SCTP would shrink its window, and after an outage back off for a minute.
	s.SetSCTPRTOMax(time.Second)
	s.SetSCTPMinCwnd(maxBuffered)
	// On a lossy line every round trip of the set-up may take many tries. ICE has
	// proved the address already, and two desktops can put SCTP's handshake into the
	// descriptions. DTLS doubles its pauses, so they start short.
	s.SetDTLSInsecureSkipHelloVerify(true)
	s.EnableSctpSnap(true)
	s.SetDTLSRetransmissionInterval(50 * time.Millisecond)
	return engine{webrtc.NewAPI(webrtc.WithSettingEngine(s))}
}

type connection struct{ peer *webrtc.PeerConnection }

func (e engine) connect(servers []Server, on connectionEvents) (*connection, error) {
	var config webrtc.Configuration
	for _, s := range servers {
		server := webrtc.ICEServer{URLs: s.URLs, Username: s.Username, Credential: s.Password}
		config.ICEServers = append(config.ICEServers, server)
	}
	peer, err := e.api.NewPeerConnection(config)
	if err != nil {
		return nil, err
	}
	peer.OnICECandidate(func(c *webrtc.ICECandidate) {
		if c != nil {
			on.candidate(c.ToJSON().Candidate)
		}
	})
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) { on.state(state.String()) })
	peer.OnICEConnectionStateChange(func(state webrtc.ICEConnectionState) { on.iceState(state.String()) })
	return &connection{peer}, nil
}

// describe makes our offer or answer.
func (c *connection) describe(offer bool) (sdp string, err error) {
	var description webrtc.SessionDescription
	if offer {
		description, err = c.peer.CreateOffer(nil)
	} else {
		description, err = c.peer.CreateAnswer(nil)
	}
	if err != nil {
		return "", err
	}
	return description.SDP, c.peer.SetLocalDescription(description)
}

// accept takes the other side's offer or answer.
func (c *connection) accept(offer bool, sdp string) error {
	description := webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: sdp}
	if offer {
		description.Type = webrtc.SDPTypeOffer
	}
	return c.peer.SetRemoteDescription(description)
}

func (c *connection) addCandidate(candidate string) error {
	return c.peer.AddICECandidate(webrtc.ICECandidateInit{Candidate: candidate, SDPMLineIndex: new(uint16(0))})
}

func (c *connection) close() { _ = c.peer.Close() } // the link has a better reason for its end

type channel struct{ data *webrtc.DataChannel }

func (c *connection) open(kind channelKind, on channelEvents) (channel, error) {
	init := &webrtc.DataChannelInit{Negotiated: new(true), ID: &kind.id}
	if !kind.reliable {
		init.Ordered, init.MaxRetransmits = new(false), new(uint16(0))
	}
	data, err := c.peer.CreateDataChannel(kind.label, init)
	if err != nil {
		return channel{}, err
	}
	data.OnOpen(on.opened)
	data.OnClose(on.closed)
	data.OnMessage(func(m webrtc.DataChannelMessage) { on.received(m.Data) })
	data.SetBufferedAmountLowThreshold(lowBuffered)
	data.OnBufferedAmountLow(on.drained)
	return channel{data}, nil
}

func (c channel) send(data []byte) error { return c.data.Send(data) }

// buffered is how many bytes have yet to leave.
func (c channel) buffered() int { return int(c.data.BufferedAmount()) }

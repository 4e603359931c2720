package rtc

import (
	"syscall/js"

	"github.com/ackack-rts/ackack/net/internal/dom"
	"github.com/ackack-rts/ackack/sim/msg"
)

// Available is nil if this browser can make links, and otherwise tells its player why not.
func Available() error {
	if js.Global().Get("RTCPeerConnection").Type() != js.TypeFunction {
		return msg.Error("rtc.browser_lacks")
	}
	return nil
}

// engine makes connections. Here it is the browser, which picks its own interfaces.
type engine struct{}

func newEngine(bool) engine { return engine{} }

type connection struct {
	peer      js.Value
	listeners dom.Listeners
}

func (engine) connect(servers []Server, on connectionEvents) (*connection, error) {
	if err := Available(); err != nil {
		return nil, err
	}
	var iceServers []any
	for _, s := range servers {
		for _, url := range s.URLs {
			iceServers = append(iceServers, map[string]any{"urls": url, "username": s.Username, "credential": s.Password})
		}
	}
	c := new(connection)
	config := map[string]any{"iceServers": iceServers}
	if err := dom.Try(func() { c.peer = js.Global().Get("RTCPeerConnection").New(config) }); err != nil {
		return nil, err
	}
	c.listeners.Add(c.peer, "icecandidate", func(event js.Value) {
		// The last is marked by null, and in Firefox by an empty one too.
		if found := event.Get("candidate"); found.Truthy() && found.Get("candidate").Truthy() {
			on.candidate(found.Get("candidate").String())
		}
	})
	c.listeners.Add(c.peer, "connectionstatechange", func(js.Value) { on.state(c.peer.Get("connectionState").String()) })
	c.listeners.Add(c.peer, "iceconnectionstatechange", func(js.Value) {
		on.iceState(c.peer.Get("iceConnectionState").String())
	})
	return c, nil
}

// describe makes our offer or answer.
func (c *connection) describe(offer bool) (sdp string, err error) {
	create := "createAnswer"
	if offer {
		create = "createOffer"
	}
	description, err := dom.Await(c.peer, create)
	if err != nil {
		return "", err
	}
	_, err = dom.Await(c.peer, "setLocalDescription", description)
	return description.Get("sdp").String(), err
}

// accept takes the other side's offer or answer.
func (c *connection) accept(offer bool, sdp string) error {
	description := map[string]any{"type": "answer", "sdp": sdp}
	if offer {
		description["type"] = "offer"
	}
	_, err := dom.Await(c.peer, "setRemoteDescription", description)
	return err
}

func (c *connection) addCandidate(candidate string) error {
	_, err := dom.Await(c.peer, "addIceCandidate", map[string]any{"candidate": candidate, "sdpMLineIndex": 0})
	return err
}

func (c *connection) close() {
	c.listeners.Remove()
	c.peer.Call("close")
}

type channel struct{ data js.Value }

func (c *connection) open(kind channelKind, on channelEvents) (channel, error) {
	init := map[string]any{"negotiated": true, "id": kind.id}
	if !kind.reliable {
		init["ordered"], init["maxRetransmits"] = false, 0
	}
	var data js.Value
	if err := dom.Try(func() { data = c.peer.Call("createDataChannel", kind.label, init) }); err != nil {
		return channel{}, err
	}
	data.Set("binaryType", "arraybuffer") // some browsers would deliver a Blob
	data.Set("bufferedAmountLowThreshold", lowBuffered)
	c.listeners.Add(data, "open", func(js.Value) { on.opened() })
	c.listeners.Add(data, "close", func(js.Value) { on.closed() })
	c.listeners.Add(data, "bufferedamountlow", func(js.Value) { on.drained() })
	c.listeners.Add(data, "message", func(event js.Value) {
		content := contentOf(event)
		if kind.reliable {
			go on.received(content) // it may block; chunks are numbered, so their order is safe
		} else {
			on.received(content)
		}
	})
	return channel{data}, nil
}

// contentOf returns a message's bytes. No peer of ours sends text, which counts as empty.
func contentOf(message js.Value) []byte {
	buffer := message.Get("data")
	if buffer.Type() != js.TypeObject {
		return nil
	}
	array := js.Global().Get("Uint8Array").New(buffer)
	content := make([]byte, array.Length())
	js.CopyBytesToGo(content, array)
	return content
}

func (c channel) send(data []byte) error {
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	return dom.Try(func() { c.data.Call("send", array) })
}

// buffered is how many bytes have yet to leave.
func (c channel) buffered() int { return c.data.Get("bufferedAmount").Int() }

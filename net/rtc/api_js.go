package rtc

import "github.com/pion/webrtc/v4"

func newAPI(bool) *webrtc.API { return webrtc.NewAPI() }

// receiveBytes spares each message a detour through a Blob, which some browsers
// deliver by default.
func receiveBytes(channel *webrtc.DataChannel) { channel.JSValue().Set("binaryType", "arraybuffer") }

package hud

import (
	"reflect"
	"strconv"
	"sync"
)

// maxKept is far more than a screen says at once.
const maxKept = 4096

// kept has the texts that were worded lately. The HUD words all of its own anew in every frame, and few of them change.
var kept = struct {
	sync.Mutex
	texts map[string]string
}{texts: map[string]string{}}

// keep returns a string of the bytes, which is new only if they have not been seen lately.
func keep(text []byte) string {
	kept.Lock()
	defer kept.Unlock()
	s, known := kept.texts[string(text)]
	if !known {
		if len(kept.texts) == maxKept {
			clear(kept.texts)
		}
		s = string(text)
		kept.texts[s] = s
	}
	return s
}

// Words joins strings and whole numbers. Unlike fmt.Sprint, it allocates nothing for a text that it has made lately.
func Words(parts ...any) string {
	text := make([]byte, 0, 256)
	for _, part := range parts {
		switch v := reflect.ValueOf(part); {
		case v.CanInt():
			text = strconv.AppendInt(text, v.Int(), 10)
		case v.CanUint():
			text = strconv.AppendUint(text, v.Uint(), 10)
		default:
			text = append(text, v.String()...)
		}
	}
	return keep(text)
}

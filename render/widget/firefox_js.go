package widget

import (
	"strings"
	"syscall/js"
)

// KeepsShiftRightClick reports whether the browser opens its own menu on that, whatever the page does.
// Firefox does, and nothing but its name tells so beforehand.
func KeepsShiftRightClick() bool {
	return strings.Contains(js.Global().Get("navigator").Get("userAgent").String(), "Firefox/")
}

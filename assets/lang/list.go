package lang

import (
	"strconv"

	"github.com/ackack-rts/ackack/sim/msg"
)

// Names returns an argument that lists texts, as in "Ann, Bo and Cy".
func Names(name string, texts ...string) msg.Arg {
	parts := make([]msg.Message, len(texts))
	for i, text := range texts {
		parts[i] = msg.Literal(text)
	}
	return msg.Part(name, parts...)
}

func value(arg msg.Arg) string {
	switch {
	case arg.Kind == msg.KindText:
		return arg.Text
	case arg.Kind == msg.KindNumber:
		return strconv.FormatInt(arg.Number, 10)
	case arg.Name == "Errors":
		return list(arg.Messages, "common.list_lines", "common.list_lines")
	case arg.Name == "Choices":
		return list(arg.Messages, "common.list_comma", "common.list_or")
	}
	return list(arg.Messages, "common.list_comma", "common.list_and")
}

// list joins parts two at a time, as Unicode's list patterns do.
func list(parts []msg.Message, middle, end msg.Code) string {
	if len(parts) == 0 {
		return ""
	}
	joined := render(parts[0])
	for i, part := range parts[1:] {
		pattern := middle
		if i == len(parts)-2 {
			pattern = end
		}
		joined = render(msg.New(pattern, msg.Text("Rest", joined), msg.Text("Last", render(part))))
	}
	return joined
}

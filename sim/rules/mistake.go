package rules

import (
	"fmt"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// mistake is something wrong with the rules, and where.
type mistake struct {
	line  int      // in the file; 0 for compiled rules
	unit  string   // its key, if the mistake is within a unit
	field string   // as in the file: "weapons.main.range"
	code  msg.Code // its sentence may have the placeholder Field
	args  []msg.Arg

	typed string // a name that may be a slip for one of those known
	known []string
}

func wrong(field string, code msg.Code, args ...msg.Arg) *mistake {
	return &mistake{field: field, code: code, args: args}
}

// suggest has the mistake offer the known name that is nearest to a typed one.
func (m *mistake) suggest(typed string, known []string) {
	m.typed, m.known = typed, known
}

// err returns nil for no mistake.
func (m *mistake) err() error {
	if m == nil {
		return nil
	}
	err := msg.Error(m.code, append(m.args, msg.Text("Field", m.field))...)
	err = phrase.Suggest(err, m.typed, m.known)
	if m.unit != "" {
		err = msg.Wrap(err, "rules.in_unit", quoted("Unit", m.unit))
	}
	if m.line > 0 {
		err = msg.Wrap(err, "rules.on_line", msg.Int("Line", m.line))
	}
	return err
}

// quote makes a piece of outside text safe and short enough for a message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }

func quoted(name, text string) msg.Arg { return msg.Text(name, quote(text)) }

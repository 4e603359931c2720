package datafile

import (
	"strings"

	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/phrase"
)

// Place is where a key stands in a file.
type Place struct {
	Line int      // 0 if there is no file
	Path []string // the keys that lead to it
}

// Mistake returns a mistake at the place.
func (p Place) Mistake(code msg.Code, args ...msg.Arg) *Mistake {
	return &Mistake{Place: p, Code: code, Args: args}
}

// OnLine has an error name the place's line.
func (p Place) OnLine(err error) error {
	if p.Line == 0 {
		return err
	}
	return msg.Wrap(err, "datafile.on_line", msg.Int("Line", p.Line))
}

// Mistake is something wrong with a file, and where.
type Mistake struct {
	Place
	Code msg.Code // its sentence may have the placeholder Field
	Args []msg.Arg

	typed string // a name that may be a slip for one of those known
	known []string
}

// Suggest has the mistake offer the known name that is nearest to a typed one.
func (m *Mistake) Suggest(typed string, known []string) {
	m.typed, m.known = typed, known
}

// Err names the line and the key.
func (m *Mistake) Err() error { return m.OnLine(m.Cause(m.Path)) }

// Cause is the mistake without its line, and with the field called by a path.
func (m *Mistake) Cause(path []string) error {
	field := strings.Join(path, ".")
	if len(field) > maxQuoted || phrase.Printable(field) != field {
		field = Quoted("Field", field).Text
	}
	return phrase.Suggest(msg.Error(m.Code, append(m.Args, msg.Text("Field", field))...), m.typed, m.known)
}

// maxQuoted limits the letters of a file that a message repeats.
const maxQuoted = 60

// Quoted is an argument for text from a file.
func Quoted(name, text string) msg.Arg { return phrase.Quoted(name, text, maxQuoted) }

// InFile has an error, if there is one, name its file.
func InFile(path string, err error) error {
	return msg.Wrap(err, "datafile.in_file", msg.Text("Path", path))
}

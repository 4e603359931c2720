package match

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"

	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/order"
)

// evidenceFormat numbers the layout of the archive.
const evidenceFormat = 1

// Evidence is one peer's state at the first tick of a desync. It holds no
// addresses or local paths, so it can go into a public bug report.
type Evidence struct {
	setup  *Setup
	seat   order.Seat
	desync *Desync
	row    row
	state  *state
}

// Evidence returns what was kept of the first differing tick, or nil if there
// was no desync. It never changes, so any goroutine may use it.
func (c *Core) Evidence() *Evidence {
	if c.desync == nil || c.ledger.oldest() == nil {
		return nil
	}
	return &Evidence{&c.config.Setup, c.config.Seat, c.desync, c.ledger.rows[0], c.ledger.oldest()}
}

// Save writes the evidence as a new zip file in dir, and returns its path. A
// browser offers it as a download instead.
func (e *Evidence) Save(dir string) (string, error) {
	var archive bytes.Buffer
	err := e.write(&archive)
	var path string
	if err == nil {
		path, err = saveFile(dir, fmt.Sprintf("desync-%d-tick%d-seat%d", e.setup.Seed, e.desync.Tick, e.seat), ".zip", archive.Bytes())
	}
	if err != nil {
		return "", fmt.Errorf("cannot save the evidence: %w", err)
	}
	return path, nil
}

func (e *Evidence) write(out io.Writer) error {
	archive := zip.NewWriter(out)
	for _, file := range []struct {
		name string
		data []byte
	}{
		{"report.txt", e.report()},
		{"world.txt", e.readableWorld()},
		{"world.bin", e.state.world.Bytes},
		{"minds.bin", e.state.minds.Bytes},
		{"setup.bin", codec.Encode(nil, e.setup.Walk)},
	} {
		w, err := archive.Create(file.name)
		if err == nil {
			_, err = w.Write(file.data)
		}
		if err != nil {
			return errors.Join(err, archive.Close())
		}
	}
	return archive.Close()
}

func (e *Evidence) report() []byte {
	text := fmt.Appendf(nil, "AckAck desync report, format %d\n%s\n\n", evidenceFormat, e.desync.Describe(e.setup))
	text = fmt.Appendf(text, "saved by  %s (seat %d)\n", e.setup.Name(e.seat), e.seat)
	text = fmt.Appendf(text, "build     %s, %s, %s/%s\n", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	text = fmt.Appendf(text, "match     %q, seed %d\n\nreported checksums:\n", e.setup.Map.Name, e.setup.Seed)
	for m := range e.row.by.All() {
		text = fmt.Appendf(text, "  seat %d  world %v  minds %v\n", m, e.row.sums[m].world, e.row.sums[m].minds)
	}
	text = append(text, "\nsections here:\n"...)
	for _, s := range e.state.world.Sections {
		text = fmt.Appendf(text, "  %v  %s\n", s.Sum, s.Name)
	}
	for _, s := range e.state.minds.Sections {
		text = fmt.Appendf(text, "  %v  mind of %s\n", s.Sum, s.Name)
	}
	return text
}

// readableWorld has a line for each field, so that diff finds the one that
// differs between two peers.
func (e *Evidence) readableWorld() []byte {
	var text bytes.Buffer
	world, err := sim.Restore(e.setup.Rules, e.setup.Map, e.state.world.Bytes)
	if err == nil {
		err = world.Print(&text)
	}
	if err != nil {
		// That the world is not even valid is a finding, not a reason to lose the rest.
		fmt.Fprintln(&text, "the world cannot be printed:", err)
	}
	return text.Bytes()
}

package online

import (
	"bytes"
	"cmp"
	"compress/flate"
	"errors"
	"fmt"
	"io"

	"github.com/ackack-rts/ackack/game/internal/online/lobby"
	"github.com/ackack-rts/ackack/game/internal/setup"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/msg"
)

// A lobby's content is the set-up without its seats, compressed. It carries the
// compiled rules and map, so a guest needs no copy of a host's own files.

// offer makes setup the room's content.
func offer(room *lobby.Room, setup setup.Match) error {
	setup.Seats = nil
	if err := setup.Validate(); err != nil {
		return err
	}
	packed, err := pack(setup)
	if err != nil {
		return err
	}
	return room.SetContent(packed, len(setup.Map.Starts))
}

func pack(setup setup.Match) ([]byte, error) {
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.BestSpeed)
	if err != nil {
		return nil, err
	}
	_, err = w.Write(codec.Encode(nil, setup.Walk))
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

func unpack(content []byte) (setup.Match, error) {
	var matchSetup setup.Match
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(content)), lobby.MaxContent+1))
	if len(data) > lobby.MaxContent {
		err = fmt.Errorf("they are over the limit of %d bytes", lobby.MaxContent)
	}
	if err == nil {
		err = codec.Decode(data, matchSetup.Walk)
	}
	if err == nil {
		err = matchSetup.Validate()
	}
	if err != nil {
		return setup.Match{}, msg.Wrap(err, "online.bad_content")
	}
	return matchSetup, nil
}

// Options are what the host chooses beside the map and the seats. They are no part
// of the content, so a change to them does not send the map again.
type Options struct {
	sim.Options
	// UnitLimit is per seat.
	UnitLimit int32
}

func optionsOf(setup setup.Match) Options {
	return Options{setup.Options, cmp.Or(setup.UnitLimit, sim.DefaultUnitLimit)}
}

func (o *Options) walk(w *codec.Walker) {
	o.Walk(w)
	codec.Int(w, "unit_limit", &o.UnitLimit)
}

func (o Options) encode() string { return string(codec.Encode(nil, o.walk)) }

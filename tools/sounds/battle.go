package main

import (
	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/assets/sound"
	"github.com/ackack-rts/ackack/render/camera"
	"github.com/ackack-rts/ackack/render/speaker"
	"github.com/ackack-rts/ackack/sim"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/play"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

const (
	battleUnits = 1000
	fieldSide   = 128 // cells
	rankLength  = 32  // units

	// alertSecond is when the alert sounds: the armies have met, and few have died.
	alertSecond = 7
)

type recording struct {
	samples []float32
	shots   int
}

// recordBattle listens from close above the front, with every volume at its highest.
func recordBattle(seconds int) (recording, error) {
	r := assets.Rules()
	game, err := stageBattle(r)
	if err != nil {
		return recording{}, err
	}
	mixer := speaker.NewMixer(1)
	sound.Bake(mixer.Load)
	mixer.SetVolumes(speaker.Volumes{Master: 1, Effects: 1, Music: 1})
	listener := speaker.Listener{Centre: camera.Place{X: fieldSide / 2, Y: fieldSide / 2}, Width: 40}

	const tickSamples = 2 * sound.Rate / int(fixed.Second)
	rec := recording{samples: make([]float32, 2*sound.Rate*seconds)}
	var frame view.Frame
	for tick := range seconds * int(fixed.Second) {
		game.Step()
		game.World.Frame(view.Everyone, &frame)
		for _, e := range frame.Events {
			if e.Kind == view.Fired {
				rec.shots++
			}
		}
		mixer.Hear(&frame, r, listener)
		if tick == alertSecond*int(fixed.Second) {
			mixer.Play(sound.UnderAttack)
		}
		mixer.Mix(rec.samples[tick*tickSamples:][:tickSamples])
	}
	return rec, nil
}

// stageBattle lines up two mixed armies, with orders to advance.
func stageBattle(r *rules.Rules) (*play.Game, error) {
	field := grid.New(fieldSide, fieldSide)
	field.Starts = []fixed.Vec{camera.Place{X: 8, Y: fieldSide / 2}.Vec(), camera.Place{X: fieldSide - 8, Y: fieldSide / 2}.Vec()}
	world, err := sim.New(r, field, sim.Setup{Seed: 1, Teams: []order.Team{1, 2}, Empty: true})
	if err != nil {
		return nil, err
	}
	army := recruits(r)
	game := &play.Game{World: world}
	for seat, side := range []float64{-1, 1} {
		advance := order.Command{Kind: order.AttackMove, Pos: field.Starts[1-seat]}
		for i := range battleUnits / 2 {
			at := camera.Place{X: fieldSide/2 + side*(10+1.6*float64(i/rankLength)), Y: fieldSide/2 + 1.6*float64(i%rankLength-rankLength/2)}
			id, err := world.Place(order.Seat(seat), army[i%len(army)], at.Vec(), fixed.Half*fixed.Angle(seat))
			if err != nil {
				return nil, err
			}
			advance.Units = append(advance.Units, id)
		}
		game.Give(order.Seat(seat), advance)
	}
	return game, nil
}

// recruits lists every armed unit that a factory builds, the lower tiers more often.
func recruits(r *rules.Rules) []rules.TypeID {
	var army []rules.TypeID
	for _, factory := range r.Units {
		for _, id := range factory.Builds {
			if factory.IsFactory() && r.Type(id).Armed() {
				army = append(army, id)
			}
		}
	}
	return army
}

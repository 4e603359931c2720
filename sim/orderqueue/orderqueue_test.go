package orderqueue

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func idOf(name byte) order.ID { return order.NewID(0, order.ByPlayer, uint32(name)) }

// parse reads orders such as "a:move:10,0": a name, a kind and a place in cells. The name "-" is an errand's.
func parse(text string) (queue []view.Order) {
	kinds := map[string]view.Order{
		"move": {Kind: order.Move}, "patrol": {Kind: order.Patrol}, "home": {Kind: order.Patrol, Home: true},
		"guard": {Kind: order.Guard, Target: 1}, "begun": {Kind: order.Build, Target: 1},
		"victim": {Kind: order.Attack, Target: 1}, "area": {Kind: order.Attack, Target: 1, Radius: fixed.Cell},
	}
	for _, word := range strings.Fields(text) {
		parts := strings.Split(word+":0,0", ":")
		o := kinds[parts[1]]
		if _, err := fmt.Sscanf(parts[2], "%d,%d", &o.Pos.X, &o.Pos.Y); err != nil {
			panic(err)
		}
		o.Pos = o.Pos.Scale(int64(fixed.Cell), 1)
		if word[0] != '-' {
			o.ID = idOf(word[0])
		}
		queue = append(queue, o)
	}
	return queue
}

func names(queue []view.Order) (text string) {
	for _, o := range queue {
		text += string(max('-', rune(o.ID.Serial())))
	}
	return text
}

func give(queue []view.Order, o view.Order, c order.Command) []view.Order {
	c.Kind, c.Order = o.Kind, o.ID
	return Put(queue, Find(NewInserter(&c, o.Pos), queue, fixed.Vec{}), o, parse("h:home")[0])
}

func TestWhereANewOrderGoes(t *testing.T) {
	const (
		way  = "a:move:10,0 b:move:10,10 c:move:0,10"
		loop = "a:patrol:10,0 b:patrol:10,10 h:home:0,10"
	)
	last, first := order.Command{Queue: true}, order.Command{Insert: order.First}
	detour := order.Command{Insert: order.LeastDetour}
	for _, c := range []struct {
		name, queue, given string
		how                order.Command
		want               string
	}{
		{"alone", way, "n:move", order.Command{}, "n"},
		{"last", "-:move " + way, "n:move", last, "-abcn"},
		{"first, which ends an errand", "-:move " + way, "n:move", first, "nabc"},
		{"on the first leg", way, "n:move:5,1", detour, "nabc"},
		{"on a later leg", way, "n:move:11,5", detour, "anbc"},
		{"beyond the end", way, "n:move:0,30", detour, "abcn"},
		{"into an empty queue", "", "n:move:5,5", detour, "n"},
		{"not behind what never ends", "a:move:10,0 g:guard:20,0", "n:move:30,0", detour, "ang"},
		{"not into work that is begun", "a:begun:10,0 b:move:10,10", "n:move:5,0", detour, "anb"},
		{"not between an area and its target", "a:victim:10,0 a:area:20,0", "n:move:15,0", detour, "aan"},
		{"once, on a loop's closing leg", loop, "n:move:4,6", detour, "abhn"},
		{"a patrol, with its way home", way, "n:patrol", last, "abcnh"},
		{"a patrol's next point", loop, "n:patrol", last, "abnh"},
		{"the same when the loop has turned", "b:patrol h:home a:patrol", "n:patrol", last, "bnha"},
		{"the same on the way home", "h:home a:patrol b:patrol", "n:patrol", last, "habn"},
		{"first in a loop", loop, "n:patrol", first, "nabh"},
		{"into a loop", loop, "n:patrol:5,12", detour, "abnh"},
		{"into the loop, and not the way to it", "m:move:0,-20 " + loop, "n:patrol:12,5", detour, "manbh"},
		{"ahead on the loop's leg", loop, "n:patrol:7,2", detour, "nabh"},
		{"behind on the loop's leg", loop, "n:patrol:1,8", detour, "abhn"},
	} {
		if got := names(give(parse(c.queue), parse(c.given)[0], c.how)); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestARowKeepsItsOrderEvenIfOneOfItIsRefused(t *testing.T) {
	queue := parse("a:move j:move")
	for follows, o := range parse("k:move l:move m:move n:move") {
		if follows != 1 {
			queue = give(queue, o, order.Command{Insert: order.First, Follows: uint16(follows)})
		}
	}
	if got := names(queue); got != "kmnaj" {
		t.Errorf("got %s", got)
	}
}

func TestAFullQueueTakesNoMoreAndLosesNothing(t *testing.T) {
	full := strings.Repeat("a:move ", 1+MaxWaiting)
	for insertion := range order.Insertions {
		got := give(parse(full), parse("n:patrol")[0], order.Command{Queue: true, Insert: insertion})
		if names(got) != names(parse(full)) {
			t.Errorf("insertion %d leaves %s", insertion, names(got))
		}
	}
}

func TestEditsTouchOnlyTheOrderThatTheyName(t *testing.T) {
	for _, c := range []struct {
		queue            string
		name             byte
		removed, skipped string
	}{
		{"a:move b:move", 'a', "b", "b"},
		{"a:move b:move", 'b', "a", "ab"},
		{"-:move a:move", 'x', "-a", "-a"},
		{"-:move a:move b:move", 'a', "b", "b"},
		{"-:move", 0, "-", "-"},
		{"a:victim a:area b:move", 'a', "b", "b"},
		{"a:patrol b:patrol h:home", 'a', "bh", "bha"},
		{"a:patrol", 'a', "", ""},
	} {
		removed, skipped := names(Replace(parse(c.queue), idOf(c.name))), names(Skip(parse(c.queue), idOf(c.name)))
		if removed != c.removed || skipped != c.skipped {
			t.Errorf("%+v: got %q and %q", c, removed, skipped)
		}
	}
}

package desync

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
)

// open makes an unexported field settable.
func open(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}

// eachField calls visit with the Go name of every number and flag in v that is not marked derived.
func eachField(v reflect.Value, name string, visit func(name string, field reflect.Value)) {
	switch v = open(v); v.Kind() {
	case reflect.Struct:
		if v.Type().Name() == "unit" && v.FieldByName("typ").IsZero() {
			return // a vacant slot
		}
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.Tag.Get("walk") != "derived" {
				eachField(v.Field(i), name+"."+field.Name, visit)
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			eachField(v.Index(i), fmt.Sprint(name, "#", i), visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			eachField(v.Index(i), name, visit)
		}
	default:
		visit(name, v)
	}
}

// toggle changes a field, or changes it back.
func toggle(field reflect.Value) {
	switch {
	case field.Kind() == reflect.Bool:
		field.SetBool(!field.Bool())
	case field.CanInt():
		field.SetInt(field.Int() ^ 64)
	default:
		field.SetUint(field.Uint() ^ 64)
	}
}

var indexes = regexp.MustCompile(`\[\d+\]`)

// sameName reports whether a printed path ends in the name of a Go field.
func sameName(path, goName string) bool {
	plain := strings.NewReplacer("_", "", ".", "").Replace(indexes.ReplaceAllString(path, ""))
	leaf := strings.ToLower(goName[strings.LastIndexByte(goName, '.')+1:])
	if strings.HasPrefix(leaf, "quietuntil") {
		return strings.HasSuffix(plain, "alert")
	}
	return strings.HasSuffix(plain, leaf) || leaf == "typ" && strings.HasSuffix(plain, "type")
}

func TestEveryFieldThatIsChangedOnOnePeerIsNamed(t *testing.T) {
	p := battle()
	changed, named := map[string]bool{}, map[string]bool{}
	var unnamed []string
	// No single tick has something in every list.
	for range 12 {
		p.run(3 * fixed.Second)
		good := &Report{State: *Capture(p.Game)}
		visit := func(name string, field reflect.Value) {
			if changed[name] {
				return
			}
			toggle(field)
			bad := &Report{Seat: 1, State: *Capture(p.Game)}
			toggle(field)
			found := must(Compare(p.match, good, bad)).Differences
			if changed[name] = true; len(found) == 0 || !sameName(found[0].Field, name) ||
				found[0].Values[0] == found[0].Values[1] {
				t.Fatalf("%s was changed, and the differences are %v", name, found)
			}
			named[indexes.ReplaceAllString(found[0].Field, "")] = true
		}
		eachField(reflect.ValueOf(p.World).Elem().FieldByName("state"), "world", visit)
		eachField(reflect.ValueOf(p.Minds[1]).Elem().FieldByName("memory"), "mind", visit)

		for _, o := range must(p.match.objects(&good.State)) {
			for path := range o.fields() {
				path = indexes.ReplaceAllString(path, "")
				if !named[path] && path != "format" && path != "seat" && !slices.Contains(unnamed, path) {
					unnamed = append(unnamed, path)
				}
			}
		}
	}
	if t.Logf("%d fields were changed", len(changed)); len(unnamed) > 0 {
		t.Errorf("the walker visits %v, which were never named", unnamed)
	}
	for _, inList := range []string{
		"world.units.queue.kind", "world.units.batches.Count", "world.vacant",
		"world.routes.corners.pos.X", "world.shots.life", "world.wrecks.mass", "world.ghosts.team",
		"world.seats.history.Army", "mind.contacts.id", "mind.savedSquads.id",
	} {
		if !changed[inList] {
			t.Errorf("the battle never had a %s", inList)
		}
	}
}

func TestAChangedHealthIsNamedWithBothValuesAndTheHealthySideIsAgreedWith(t *testing.T) {
	in := corrupted()
	f, health := in.finding(), in.Match.Rules.Type(in.Match.Rules.Commander).Health
	want := fmt.Sprintf("health of commander 0 is %d for Ann, and %d for Bo", health, health-1)
	if lang.Message(f.Message()) != want || f.Tick != 31 || !slices.Equal(f.Sections, []string{"units"}) ||
		f.Trace != [2]string{} {
		t.Errorf("got %q from %+v", lang.Message(f.Message()), f)
	}
	if got := in.agrees(); got != [2]bool{true, false} {
		t.Errorf("this build agrees with %v", got)
	}
}

func TestAWeaponThatHitsHarderOnOnePeerIsTracedToShooterAndTarget(t *testing.T) {
	a := battle().run(1)
	b := a.twin()
	b.match.Rules.Type(b.match.Rules.Find("mortar")).Weapons[0].Splash *= 2
	in := untilApart(t, a, b)
	f := in.finding()
	hit := regexp.MustCompile(`^shot \d+ of mortar \d+ took \d+ health from (\w+ \d+)$`).FindStringSubmatch(f.Trace[1])
	if hit == nil || f.Trace[0] == f.Trace[1] || !strings.Contains(lang.Message(f.Message()), " of ") {
		t.Fatalf("got %+v", f)
	}
	if d := f.Differences[0]; d.Field != "health" || !strings.HasSuffix(f.Trace[0], d.Entity) && d.Entity != hit[1] {
		t.Errorf("the traces are %q, and the first difference is %+v", f.Trace, d)
	}
	if got := in.agrees(); got != [2]bool{true, false} {
		t.Errorf("this build agrees with %v", got)
	}
}

func TestAMindThatDiffersIsNamedAndThoughtAgain(t *testing.T) {
	a := battle().run(20)
	for !a.Minds[1].Due(a.World.Tick()) {
		a.run(1)
	}
	b := a.twin()
	a.step(func() { toggle(open(reflect.ValueOf(a.Minds[1]).Elem().FieldByName("memory").FieldByName("rand"))) })
	b.step(nil)
	in := incidentOf(a, b)
	if f := in.finding(); len(f.Differences) != 1 || f.Differences[0].Entity != "mind 1 (Bo)" ||
		!slices.Equal(f.Sections, []string{"mind1"}) {
		t.Errorf("got %+v", f)
	}
	if got := in.agrees(); got != [2]bool{false, true} {
		t.Errorf("this build agrees with %v", got)
	}
}

func TestACommandThatOnlyOnePeerRanIsShown(t *testing.T) {
	a := battle().run(3)
	b := a.twin()
	b.Waiting = []order.Issued{{Command: order.Command{Kind: order.OfferDraw, On: true}}}
	f := untilApart(t, a, b).finding()
	if f.Command[1] != fmt.Sprintf("seat 0 kind=%d on=1", order.OfferDraw) ||
		lang.Message(f.Message()) != "offers_draw of seat 0 (Ann) is 0 for Ann, and 1 for Bo" {
		t.Errorf("got %+v", f)
	}
}

func TestAMissingShotIsOneDifferenceAndShiftsNoOthers(t *testing.T) {
	p := battle()
	shots := open(reflect.ValueOf(p.World).Elem().FieldByName("state").FieldByName("shots"))
	for shots.Len() < 3 {
		p.run(1)
	}
	all, id := &Report{State: *Capture(p.Game)}, fmt.Sprint(shots.Index(0).FieldByName("id").Uint())
	shots.Set(shots.Slice(1, shots.Len()))
	fewer := &Report{State: *Capture(p.Game)}
	got := must(Compare(p.match, fewer, all)).Differences
	if !slices.Equal(got, []Difference{{"shot " + id, "id", [2]string{absent, id}}}) {
		t.Errorf("got %v", got)
	}
}

func TestATrailForgetsWhatIsConfirmed(t *testing.T) {
	p := battle().run(historyLength + 50)
	for range 3 {
		p.step(nil)
	}
	r := p.trail.Report(0)
	if r.Tick != historyLength+51 || len(r.Turns) != 3 || len(r.History) != historyLength ||
		r.History[historyLength-1].Tick != p.World.Tick() {
		t.Errorf("the report of tick %d has %d turns and %d checksums", r.Tick, len(r.Turns), len(r.History))
	}
	if kept := len(p.trail.open) + len(p.trail.spare); kept > 3 {
		t.Errorf("%d states are kept beside the confirmed one", kept)
	}
}

func TestAMindOfAnotherReleaseLeavesTheWorldsComparable(t *testing.T) {
	in := corrupted()
	want := in.finding().Differences[0]
	in.Reports[0].State.Minds[1], in.Reports[1].State.Minds[1] = []byte{0x7e}, []byte{0x7e, 0}
	if got := in.finding().Differences; len(got) != 2 || got[0] != want || got[1].Entity != "mind 1 (Bo)" {
		t.Errorf("got %v, want %v and then the mind", got, want)
	}
}

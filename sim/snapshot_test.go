package sim

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/grid"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/view"
)

func capture(w *World) *codec.Snapshot {
	var s codec.Snapshot
	w.Capture(&s)
	return &s
}

// firstDifference returns the first field in which two worlds differ, or "".
func firstDifference(a, b *World) string {
	if bytes.Equal(capture(a).Bytes, capture(b).Bytes) {
		return ""
	}
	var texts [2]strings.Builder
	for i, w := range []*World{a, b} {
		if err := Print(&texts[i], capture(w).Bytes); err != nil {
			return err.Error()
		}
	}
	other := strings.Split(texts[1].String(), "\n")
	for i, line := range strings.Split(texts[0].String(), "\n") {
		if line != other[i] {
			return fmt.Sprintf("tick %d: %q against %q", a.tick, line, other[i])
		}
	}
	return "the bytes differ, but not the text"
}

func dividedField() *grid.Map {
	return paint(paint(plain(96, 64), 46, 10, 50, 50, grid.Cliff, 24), 20, 50, 30, 60, grid.Water, 0)
}

// skirmishOfAll returns a fight in mid-course, with something in every list of the state.
func skirmishOfAll(t testing.TB) *scene {
	s := stage(t, dividedField())
	for seat, x := range []float64{8, 88} {
		seat, inwards := order.Seat(seat), 1-2*float64(seat)
		s.put(seat, "reactor", x, 6)
		s.put(seat, "storage", x, 12)
		s.put(seat, "radar", x+24*inwards, 20)
		s.put(seat, "shield", x+30*inwards, 40)
		factory, engineer := s.put(seat, "land_factory", x, 20), s.put(seat, "engineer", x, 30)
		s.tell(s.producing("raider", 9), factory)
		s.tell(s.quota("tank", 9), factory)
		s.tell(order.Command{Kind: order.Patrol, Pos: at(48, 5)}, factory)
		s.tell(s.building("gun_turret", x+4*inwards, 30), engineer)
		s.tell(queued(order.Command{Kind: order.Reclaim, Pos: at(48, 30), Radius: length(60)}), engineer)
		var army []order.UnitID
		for i, kind := range s.rules.Units {
			if kind.Speed > 0 && kind.Size < 4 {
				army = append(army, s.block(seat, kind.Key, 2, 2, x+(10+float64(i%5)*2.5)*inwards, 26+float64(i/5)*5, 2)...)
			}
		}
		s.tell(attackMove(96-x, 34), army...)
	}
	s.tell(order.Command{Kind: order.SetTarget, Target: s.put(them, "storage", 20, 2)}, s.put(us, "mobile_aa", 14, 2),
		s.put(us, "gun_turret", 4, 2))
	s.until(40*second, "every list in use", func() bool {
		return s.tick > firstInterval && len(s.shots) > 0 && len(s.wrecks) > 0 && len(s.ghosts) > 0 && len(s.vacant) > 0 &&
			slices.ContainsFunc(s.routes, func(r route) bool { return len(r.corners) > 0 })
	})
	return s
}

// eachField calls visit once for every kind of number, flag and list in the state that is not marked derived.
func eachField(v reflect.Value, path string, seen map[string]bool, visit func(path string, field reflect.Value)) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem() // unexported fields, made settable
	switch v.Kind() {
	case reflect.Struct:
		if u, ok := v.Addr().Interface().(*unit); ok && !u.exists() {
			return
		}
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.Tag.Get("walk") != "derived" {
				eachField(v.Field(i), path+"."+field.Name, seen, visit)
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			eachField(v.Index(i), fmt.Sprintf("%s[%d]", path, i), seen, visit)
		}
	case reflect.Slice:
		seen[path+"[]"] = seen[path+"[]"] || v.Len() > 0
		for i := range v.Len() {
			eachField(v.Index(i), path, seen, visit)
		}
	default:
		if !seen[path] {
			seen[path] = true
			visit(path, v)
		}
	}
}

func TestEveryFieldOfTheStateChangesTheChecksum(t *testing.T) {
	s := skirmishOfAll(t)
	sum, seen := capture(s.World).Sum(), map[string]bool{}
	eachField(reflect.ValueOf(&s.state).Elem(), "state", seen, func(path string, field reflect.Value) {
		saved := reflect.New(field.Type()).Elem()
		saved.Set(field)
		switch {
		case field.Kind() == reflect.Bool:
			field.SetBool(!field.Bool())
		case field.Kind() == reflect.Int || field.Kind() == reflect.Uint:
			t.Errorf("%s has a width that depends on the machine", path)
		case field.CanInt():
			field.SetInt(field.Int() + 1)
		case field.CanUint():
			field.SetUint(field.Uint() + 1)
		default:
			t.Errorf("%s is a %s, which is no state", path, field.Kind())
		}
		if capture(s.World).Sum() == sum {
			t.Errorf("%s is neither walked nor marked as derived", path)
		}
		field.Set(saved)
	})
	for path, visited := range seen {
		if !visited {
			t.Errorf("%s is empty in this scene, so its fields went unchecked", path)
		}
	}
}

func TestARestoredTwinStaysEqual(t *testing.T) {
	s := skirmishOfAll(t)
	var twins []*World
	for tick := range 40 * second {
		if tick%70 == 0 {
			twin, err := Restore(s.rules, s.terrain, capture(s.World).Bytes)
			if err != nil {
				t.Fatal(err)
			}
			twins = append(twins, twin)
		}
		s.step()
		for _, twin := range twins {
			twin.Step(nil)
			var frame view.Frame
			twin.Frame(us, &frame)
			if diff := firstDifference(s.World, twin); diff != "" || !reflect.DeepEqual(&frame, s.frame(us)) {
				t.Fatalf("the twin or its frame differs: %s", diff)
			}
		}
	}
}

func TestThePrintedStateNamesEachField(t *testing.T) {
	s := stage(t, plain(16, 16))
	s.tell(move(9, 4), s.put(us, "tank", 2, 3))
	s.run(1)
	var text strings.Builder
	if err := Print(&text, capture(s.World).Bytes); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"\ntick = 1\n", "\nunits[0].health = 300\n", "\nunits[0].task.pos.x = 9216\n", "\nseats[1].team = 1\n",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no line %q", want)
		}
	}
}

// survive restores bytes that may be damaged. Whatever is accepted must run.
func survive(s *scene, data []byte) (accepted bool) {
	w, err := Restore(s.rules, s.terrain, data)
	if err != nil {
		return false
	}
	var frame view.Frame
	for range 5 {
		w.Frame(us, &frame)
		w.Step(nil)
	}
	return true
}

func TestADamagedSnapshotIsRefusedOrRuns(t *testing.T) {
	s := skirmishOfAll(t)
	good, random := capture(s.World).Bytes, fixed.Rand(1)
	for length := 0; length < len(good); length += 97 {
		if survive(s, good[:length]) {
			t.Errorf("a snapshot cut to %d of %d bytes was accepted", length, len(good))
		}
	}
	for range 1500 {
		bad := bytes.Clone(good)
		bad[random.Below(int32(len(bad)))] ^= 1 << random.Below(8)
		survive(s, bad)
	}
	newer := append([]byte{2 * (snapshotFormat + 1)}, good[1:]...)
	if _, err := Restore(s.rules, s.terrain, newer); !errors.Is(err, codec.ErrVersion) {
		t.Errorf("a newer format gave %v", err)
	}
}

func FuzzRestore(f *testing.F) {
	s := skirmishOfAll(f)
	f.Add(capture(s.World).Bytes)
	f.Fuzz(func(_ *testing.T, data []byte) { survive(s, data) })
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	s := modded(t, paint(plain(96, 64), 46, 20, 50, 44, grid.Water, 0), "", tankParts)
	for seat, x := range []float64{20, 60} {
		for i, key := range []string{
			"tank", "mortar", "flak", "siege_launcher", "bomber", "gunship", "interceptor", "engineer",
		} {
			s.kind(key).Health = 10_000_000
			s.tell(order.Command{Kind: order.Patrol, Pos: at(96-x, 32)},
				s.block(order.Seat(seat), key, 20, 20, x+2*float64(i), 20, 1.3)...)
		}
	}
	s.run(60 * second)
	var snapshot codec.Snapshot
	var frame view.Frame
	tick := func() {
		s.Step(nil)
		s.Capture(&snapshot)
		s.Frame(us, &frame)
	}
	if allocations := testing.AllocsPerRun(200, tick); allocations != 0 || len(s.shots) == 0 {
		t.Errorf("%v allocations a tick, with %d shots in the air", allocations, len(s.shots))
	}
}

package rules

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ackack-rts/ackack/sim/fixed"
)

// mistake is something wrong with the rules, and where.
type mistake struct {
	line  int    // in the file; 0 for compiled rules
	unit  string // its key, if the mistake is within a unit
	field string // as in the file: "weapon.range"
	text  string
}

func wrong(field, format string, args ...any) *mistake {
	return &mistake{field: field, text: fmt.Sprintf(format, args...)}
}

func (m *mistake) Error() string {
	var b strings.Builder
	if m.line > 0 {
		fmt.Fprintf(&b, "line %d: ", m.line)
	}
	if m.unit != "" {
		fmt.Fprintf(&b, "unit %s: ", quote(m.unit))
	}
	if m.field != "" {
		b.WriteString(m.field + " ")
	}
	return b.String() + m.text
}

// quote makes a piece of outside text safe and short enough for a message.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// Validate reports the first thing that the simulation could not rely on: a
// number out of range, a type that does not exist, or fields that contradict
// each other. Rules from [Parse] have passed it.
func (r *Rules) Validate() error {
	if m := r.check(); m != nil {
		return m
	}
	return nil
}

func (r *Rules) check() *mistake {
	if len(r.Units) == 0 || len(r.Units) > MaxTypes {
		return wrong("", "there are %d units; there must be 1 to %d", len(r.Units), MaxTypes)
	}
	if m := checkNumbers("", r.numbers()); m != nil {
		return m
	}
	// A unit's own mistakes come first, because they may be the cause of others' bad links.
	for _, check := range []func(*Unit) *mistake{(*Unit).checkTexts, (*Unit).checkBody, (*Unit).checkArms, r.checkLinks, r.checkUpgrade} {
		for i := range r.Units {
			if m := check(&r.Units[i]); m != nil {
				m.unit = r.Units[i].Key
				return m
			}
		}
	}
	if !r.Has(r.Commander) || r.Type(r.Commander).Class != Land {
		return wrong("commander", "must be a land unit")
	}
	return nil
}

func checkNumbers(prefix string, numbers []number) *mistake {
	for _, n := range numbers {
		if text := n.complaint(n.get(), n.measure.compile(n.low), n.measure.compile(n.high)); text != "" {
			return wrong(prefix+n.key, "%s", text)
		}
	}
	return nil
}

func (u *Unit) checkTexts() *mistake {
	switch {
	case !isKey(u.Key):
		return wrong("", "a unit's key must be 1 to %d letters, digits, _ or -", maxKey)
	case !isKey(u.Art):
		return wrong("art", "must be 1 to %d letters, digits, _ or -", maxKey)
	case strings.TrimSpace(u.Name) == "" || !isLine(u.Name, maxName):
		return wrong("name", "must be one line of 1 to %d bytes", maxName)
	case !isLine(u.Role, maxRole):
		return wrong("role", "must be one line of at most %d bytes", maxRole)
	}
	return nil
}

func isKey(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && len(s) <= maxKey && strings.Trim(s, allowed) == ""
}

func isLine(s string, limit int) bool {
	return len(s) <= limit && utf8.ValidString(s) && !strings.ContainsFunc(s, unicode.IsControl)
}

// buildingRadius returns half the side of a building.
func (u *Unit) buildingRadius() fixed.Dist { return fixed.Dist(u.Size) * fixed.Cell / 2 }

func (u *Unit) checkBody() *mistake {
	if u.Class > Building {
		return wrong("class", "is unknown")
	}
	if m := checkNumbers("", u.numbers()); m != nil {
		return m
	}
	switch {
	case u.Class == Land && u.Size != 1 && u.Size != 2 && u.Size != 4:
		return wrong("size", "must be 1, 2 or 4 for a land unit")
	case u.Class == Building && u.Radius != u.buildingRadius():
		return wrong("radius", "of a building is half its size; leave it out")
	case u.Hovers && u.Class != Air:
		return wrong("hovers", "is only for aircraft")
	case u.OnSpot && (u.Class != Building || u.Size != 2):
		return wrong("on_spot", "is only for buildings of size 2")
	case u.IsBuilder() && u.BuildRange == 0:
		return wrong("build_range", "is needed by a land unit with build_power")
	}
	return nil
}

func (u *Unit) checkArms() *mistake {
	if u.Weapon != (Weapon{}) {
		if m := u.checkWeapon(); m != nil {
			return m
		}
	}
	if u.Shield != (Shield{}) {
		if u.Class != Building {
			return wrong("shield", "is only for buildings")
		}
		if m := checkNumbers("shield.", u.Shield.numbers()); m != nil {
			return m
		}
	}
	if u.Blast != (Blast{}) {
		return checkNumbers("blast.", u.Blast.numbers())
	}
	return nil
}

func (u *Unit) checkWeapon() *mistake {
	g := &u.Weapon
	switch {
	case g.Kind == Unarmed || g.Kind > Beam:
		return wrong("weapon.kind", "is unknown")
	case g.Kind == Bomb && u.Class != Air:
		return wrong("weapon.kind", `"bomb" is only for aircraft`)
	case g.Targets == 0 || g.Targets > Surface|Sky:
		return wrong("weapon.targets", `must hold "surface", "sky" or both`)
	}
	if m := checkNumbers("weapon.", g.numbers()); m != nil {
		return m
	}
	switch {
	case g.MinRange >= g.Range:
		return wrong("weapon.min_range", "must be less than range")
	case u.Class == Building && g.Turn == 0:
		return wrong("weapon.turn", "is needed on a building, which cannot turn to aim")
	}
	return nil
}

func (r *Rules) checkLinks(u *Unit) *mistake {
	if r.Type(r.Find(u.Key)) != u {
		return wrong("", "two units have this key")
	}
	if m := r.checkList("beats", u.Beats); m != nil {
		return m
	}
	if m := r.checkList("builds", u.Builds); m != nil {
		return m
	}
	if len(u.Builds) > 0 && u.BuildPower == 0 {
		return wrong("builds", "needs build_power")
	}
	for _, id := range u.Builds {
		switch made := r.Type(id); {
		case u.Class == Land && made.Class == Air:
			return wrong("builds", "names the aircraft %q, which only a factory can build", made.Key)
		case u.Class == Building && made.Class == Building:
			return wrong("builds", "names the building %q, but a factory builds only land units and aircraft", made.Key)
		}
	}
	return nil
}

func (r *Rules) checkList(field string, ids []TypeID) *mistake {
	for i, id := range ids {
		if !r.Has(id) {
			return wrong(field, "names a unit that does not exist")
		}
		if slices.Contains(ids[:i], id) {
			return wrong(field, "names %q twice", r.Type(id).Key)
		}
	}
	return nil
}

func (r *Rules) checkUpgrade(u *Unit) *mistake {
	switch {
	case u.Upgrade == NoType:
		return nil
	case !r.Has(u.Upgrade):
		return wrong("upgrade", "names a unit that does not exist")
	case u.Class != Building:
		return wrong("upgrade", "is only for buildings")
	case u.BuildPower == 0:
		return wrong("upgrade", "needs build_power")
	}
	if next := r.Type(u.Upgrade); next.Class != Building || next.Size != u.Size || next.OnSpot != u.OnSpot {
		return wrong("upgrade", "names %q, which is not a building with the same size and on_spot", next.Key)
	}
	for id, steps := u.Upgrade, 0; r.Has(id) && steps < len(r.Units); id, steps = r.Type(id).Upgrade, steps+1 {
		if r.Type(id) == u {
			return wrong("upgrade", "leads back to this unit")
		}
	}
	return nil
}

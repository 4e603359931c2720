package rules

import (
	"reflect"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
)

// eachInteger visits every integer within v.
func eachInteger(v reflect.Value, path string, visit func(reflect.Value, string)) {
	switch {
	case v.CanInt() || v.CanUint():
		visit(v, path)
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			eachInteger(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			eachInteger(v.Index(i), path, visit)
		}
	}
}

// A field that is added to the rules without a range fails here.
func TestNoCompiledNumberEscapesValidation(t *testing.T) {
	r := mustParse(t, sample)
	eachInteger(reflect.ValueOf(r).Elem(), "Rules", func(field reflect.Value, path string) {
		extremes := []int64{-1}
		if field.CanInt() {
			extremes = append(extremes, 1<<(field.Type().Bits()-1)-1)
		}
		if strings.HasSuffix(path, ".Offset") {
			extremes[0] = -extremes[1] // it has a sign
		}
		before := reflect.ValueOf(field.Interface())
		for _, extreme := range extremes {
			field.Set(reflect.ValueOf(extreme).Convert(field.Type()))
			if r.Validate() == nil {
				t.Errorf("%s may be %v", path, field)
			}
		}
		field.Set(before)
	})
	if err := r.Validate(); err != nil {
		t.Fatal(err)
	}
}

func TestCompiledRulesThatNoFileCouldGiveAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Rules){
		"there are 0 units":                        func(r *Rules) { r.Units = nil },
		"commander must be a land unit":            func(r *Rules) { r.Commander = NoType },
		"two units have this key":                  func(r *Rules) { r.Units[1].Key = "boss" },
		"a unit's key must be":                     func(r *Rules) { r.Units[1].Key = "\x1b[2J" },
		"role must be one line":                    func(r *Rules) { r.Units[1].Role = "\xff" },
		`unit "boss": movement.speed must be from`: func(r *Rules) { r.Units[0].Speed = 0 },
		"weapons.main.reload must be from":         func(r *Rules) { r.Units[0].Weapons[0].Reload = 0 },
		"weapons.main.kind is unknown":             func(r *Rules) { r.Units[0].Weapons[0].Kind = 0 },
		"beats names a unit that does not":         func(r *Rules) { r.Units[0].Beats = []TypeID{NoType} },
		"leads back to this unit": func(r *Rules) {
			r.Units[3] = r.Units[2]
			r.Units[3].Key = "mine"
			r.Units[3].Upgrade = 3
			r.Units[2].Upgrade = 4
		},
	} {
		r := mustParse(t, sample)
		change(r)
		if err := r.Validate(); err == nil || !strings.Contains(lang.Error(err), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

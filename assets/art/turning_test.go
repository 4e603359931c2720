package art

import "testing"

func TestAFactorysShadowsFallSouthEastWhicheverWayItFaces(t *testing.T) {
	r, atlas := roster()
	for i := range r.Units {
		if !r.Units[i].IsFactory() {
			continue
		}
		look, facing := atlas.Looks[i+1], Vec{X: 1}
		for range 4 {
			var middle Vec
			var shaded, astray float32
			eachPlace(look.Reach+1, func(p Vec) {
				_, ground, _ := atlas.sample(look.GroundShadow(facing).Level(0xff), p)
				_, shade, _ := atlas.sample(look.Shades.Facing(facing).Level(0xff), p)
				_, body, _ := atlas.sample(look.Whole.Level(0xff), p.Turned(Vec{facing.X, -facing.Y}))
				middle = middle.Add(p.Times(ground))
				shaded += shade
				astray += shade * (1 - body)
			})
			if way := middle.Unit(); way.X < .3 || way.Y < .3 || shaded == 0 || astray > shaded/20 {
				t.Errorf("%s facing %v: its shadow falls towards %v, and of its shade %v is off it by %v",
					r.Units[i].Key, facing, way, shaded, astray)
			}
			facing = facing.Right()
		}
	}
}

package faults

import "testing"

func TestMatchesSurviveTheFaultsOfSomeSeeds(t *testing.T) {
	lab := NewLab()
	for seed := range uint64(60) {
		if err := lab.Run(seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestCommandsRunOfAPeerThatCameFromAForkFurtherOn(t *testing.T) {
	lab := NewLab()
	for _, seed := range []uint64{30192, 42738} {
		if err := lab.Run(seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func BenchmarkRun(b *testing.B) {
	lab := NewLab()
	for seed := uint64(0); b.Loop(); seed++ {
		if err := lab.Run(seed); err != nil {
			b.Fatalf("seed %d: %v", seed, err)
		}
	}
}

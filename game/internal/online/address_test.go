package online

import "testing"

type oneGame Listing

func (g oneGame) Games() []Listing { return []Listing{Listing(g)} }
func (oneGame) Close()             {}

func TestAComputersNameIsLookedUpInTheListOfGames(t *testing.T) {
	t.Parallel()
	p := Player{Find: func(Player) Finder { return oneGame{Address: "10.0.0.2:7717", machine: "anns-pc"} }}
	for address, want := range map[string]string{
		"Anns-PC:7717": "10.0.0.2:7717", "anns-pc.local:7717": "10.0.0.2:7717",
		"anns-pc:7718": "", "anns-pc.example.org:7717": "",
	} {
		if got := p.locate(t.Context(), address); got != want {
			t.Errorf("%s is at %q, want %q", address, got, want)
		}
	}
}

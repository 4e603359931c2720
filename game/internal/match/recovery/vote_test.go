package recovery

import (
	"flag"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/ackack-rts/ackack/game/internal/client"
	"github.com/ackack-rts/ackack/net/wire"
	"github.com/ackack-rts/ackack/sim/codec"
)

// Every run tries the same cases. Others: -rapid.seed N.
func init() { _ = flag.Set("rapid.seed", "1") }

// room is a vote among members who each hold the copy that a letter names.
type room struct {
	Vote
	worlds string
}

func copyOf(letter byte) client.Claim { return client.Claim{Tick: 5, Sum: codec.Checksum(letter)} }

// desync opens a recovery, and has all claim their copies.
func (r *room) desync(seed uint64, worlds string) *room {
	r.worlds, r.Present = worlds, 0
	var groups []wire.Set
	for letter := byte('a'); letter <= 'z'; letter++ { // the largest group has the first letter
		var group wire.Set
		for m := range worlds {
			if worlds[m] == letter {
				group = group.With(wire.Member(m))
			}
		}
		if r.Present |= group; group != 0 {
			groups = append(groups, group)
		}
	}
	r.Begin(seed, 3, groups, false)
	r.claim()
	return r
}

func newRoom(worlds string) *room { return new(room).desync(1, worlds) }

// say has each member speak whose letter is not a space, and ends the turn.
func (r *room) say(letters string, statement func(letter byte) Statement) Verdict {
	for m := range letters {
		if s := statement(letters[m]); letters[m] != ' ' && r.Present.Has(wire.Member(m)) {
			s.Round, s.Step = r.Round, r.Step
			r.Receive(wire.Member(m), s)
		}
	}
	return r.Turn(r.Present)
}

func (r *room) claim() Verdict { return r.vote(r.worlds) }

func (r *room) vote(letters string) Verdict {
	return r.say(letters, func(letter byte) Statement { return Statement{Claim: copyOf(letter)} })
}

// load takes a + for each member that has loaded the master, and a - for each that could not.
func (r *room) load(outcomes string) Verdict {
	return r.say(outcomes, func(outcome byte) Statement { return Statement{Failed: outcome == '-'} })
}

func (r *room) wait(turns int) (verdict Verdict) {
	for range turns {
		verdict = r.Turn(r.Present)
	}
	return verdict
}

func (r *room) leave(m wire.Member) {
	r.Present &^= wire.SetOf(m)
	r.wait(1)
}

func (r *room) require(t *testing.T, step client.VoteStep, setback client.Setback) {
	t.Helper()
	if r.Step != step || r.Setback != setback {
		t.Fatalf("got step %d after setback %d, want %d after %d", r.Step, r.Setback, step, setback)
	}
}

func TestTheMostVotesWinAndSilenceCountsForTheLargestGroup(t *testing.T) {
	for _, c := range []struct {
		worlds, votes string
		want          byte
	}{
		{"aab", "aaa", 'a'}, {"aab", "abb", 'b'}, {"aab", "  b", 'a'}, {"aab", " bb", 'b'}, {"aab", "   ", 'a'},
		{"aaab", "aabb", 'a'}, {"aab", "zzb", 'a'}, {"aabc", "bbca", 'b'},
	} {
		r := newRoom(c.worlds)
		if r.vote(c.votes); r.Voted != r.Present {
			r.wait(VoteTurns - 2)
			r.require(t, client.Voting, client.NoSetback)
			r.wait(1)
		}
		if r.require(t, client.Loading, client.NoSetback); r.Master != copyOf(c.want) {
			t.Errorf("%+v: %c won", c, r.Master.Sum)
		}
	}
}

func TestATieFallsEitherWayByTheSeed(t *testing.T) {
	wins := map[client.Claim]int{}
	for seed := range uint64(200) {
		r := new(room).desync(seed, "ab")
		recommended := r.Recommended()
		if r.vote("ab"); r.Master != recommended {
			t.Fatalf("seed %d: the tie went against the recommendation", seed)
		}
		wins[r.Master]++
	}
	if wins[copyOf('a')] < 75 || wins[copyOf('b')] < 75 {
		t.Errorf("the wins are %v", wins)
	}
}

func TestAllResumeOnceTheLastHasLoaded(t *testing.T) {
	r := newRoom("aab")
	r.vote("aaa")
	if r.load("++ ").Resume || !r.load("  +").Resume || r.Step != client.Idle || r.Recoveries != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestAWinnerThatIsLostIsVotedAgainUnlessSomebodyHasLoadedIt(t *testing.T) {
	r := newRoom("abc")
	r.vote("aaa")
	r.leave(0)
	r.require(t, client.Claiming, client.Lost)

	r = newRoom("abc")
	r.vote("aaa")
	r.load("++ ")
	if r.leave(0); r.Sources() != wire.SetOf(1) || !r.load("  +").Resume {
		t.Errorf("got %+v", r)
	}
}

func TestACopyThatDoesNotLoadIsStruckOffButNotOnOneMembersWord(t *testing.T) {
	r := newRoom("abc")
	r.vote("aaa")
	r.load("+--")
	r.require(t, client.Claiming, client.Unusable)
	if r.claim(); len(r.Copies()) != 2 || r.Recommended() == copyOf('a') {
		t.Errorf("the copies are %v", r.Copies())
	}

	r = newRoom("aab")
	r.vote("aaa")
	r.load("++-")
	r.require(t, client.Claiming, client.Straggled)
	if r.claim(); r.Recommended() != copyOf('a') || r.Strikes[2] != 2 {
		t.Errorf("got %+v", r)
	}
}

func TestARecoveryGivesUpOnceEveryCopyHasFailedTwice(t *testing.T) {
	r := newRoom("ab")
	for attempt := 1; attempt <= 4; attempt++ {
		if r.Step == client.Voting {
			r.vote("ab")
		}
		r.wait(loadTurns - int(r.turns))
		if gaveUp := r.claim().GiveUp; gaveUp != (attempt == 4) {
			t.Fatalf("attempt %d: got %+v", attempt, r)
		}
	}
}

func TestOnlyAMajoritysVoteGoesOnWithoutAMemberAndOnlyAfterRepeatedDesyncs(t *testing.T) {
	for _, c := range []struct {
		worlds, against string
		desyncs         int
		want            wire.Set
	}{
		{"baa", " xx", Repeated, wire.SetOf(0)},
		{"baa", " xx", Repeated - 1, 0},
		{"baa", "xx ", Repeated, 0},
		{"baa", "   ", 10, 0},
		{"aab", " xx", Repeated, 0},
		{"ba", " x", Repeated, 0},
	} {
		r := new(room)
		for range c.desyncs {
			r.desync(1, c.worlds)
		}
		accuse := func(byte) Statement { return Statement{Claim: copyOf('a'), Without: wire.SetOf(0)} }
		expelled := r.say(c.against, accuse).Expel
		for r.Step == client.Voting {
			expelled |= r.wait(1).Expel
		}
		if expelled != c.want {
			t.Errorf("%+v: got %v", c, expelled)
		}
	}
}

func TestWhateverIsSaidAPeerThatEntersDecidesLikeTheRestAndHonestyEndsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := newRoom("aabc")
		for range rapid.IntRange(0, 40).Draw(t, "turns") {
			var twin Vote
			if err := codec.Decode(codec.Encode(nil, r.Walk), twin.Walk); err != nil || !reflect.DeepEqual(twin, r.Vote) {
				t.Fatalf("%+v was read as %+v: %v", r.Vote, twin, err)
			}
			r.Receive(wire.Member(rapid.IntRange(0, 3).Draw(t, "member")), Statement{
				Round: r.Round, Step: r.Step, Claim: copyOf(rapid.ByteRange('a', 'd').Draw(t, "copy")),
				Without: wire.Set(rapid.IntRange(0, 15).Draw(t, "without")), Failed: rapid.Bool().Draw(t, "failed"),
			})
			if rapid.IntRange(0, 5).Draw(t, "change") == 0 {
				r.Present = wire.Set(rapid.IntRange(1, 15).Draw(t, "present"))
			}
			if r.wait(rapid.SampledFrom([]int{1, 1, 1, VoteTurns}).Draw(t, "wait")); r.Step == client.Idle {
				return
			}
		}
		for turn := 0; r.Step != client.Idle; turn++ {
			if r.vote(r.worlds); turn > 10 {
				t.Fatalf("it is stuck: %+v", r)
			}
		}
	})
}

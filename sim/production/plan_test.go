package production

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/order"
	"github.com/ackack-rts/ackack/sim/rules"
	"github.com/ackack-rts/ackack/sim/view"
)

// shop is a plan that is told, and read, in the keys of the rules.
type shop struct {
	Plan
	t *testing.T
}

func newShop(t *testing.T, key string) *shop {
	r := assets.Rules()
	return &shop{Plan{Rules: r, Type: r.Type(r.Find(key))}, t}
}

func (s *shop) do(c order.Command) { s.Apply(&c, 1) }

func (s *shop) order(key string, count int32) {
	s.do(order.Command{Kind: order.Produce, Type: s.Rules.Find(key), Count: count})
}

func (s *shop) first(key string, count int32) {
	s.do(order.Command{Kind: order.Produce, Type: s.Rules.Find(key), Count: count, Insert: order.First})
}

// want has an entry as its count and key, with a star if it is begun.
func (s *shop) want(queue string) {
	s.t.Helper()
	var got []string
	for _, b := range s.Batches {
		got = append(got, fmt.Sprint(b.Count, " ", s.Rules.Type(b.Type).Key, strings.Repeat("*", int(min(b.Done, 1)))))
	}
	if strings.Join(got, ", ") != queue || !s.Valid() {
		s.t.Errorf("the queue is %q, want %q; valid: %v", strings.Join(got, ", "), queue, s.Valid())
	}
}

func TestWhatIsPutFirstKeepsTheWorkInHandAndStaysOutOfTheLoop(t *testing.T) {
	s := newShop(t, "land_factory")
	s.Repeats = true
	s.order("tank", 2)
	s.order("raider", 1)
	s.Batches[0].Done = 500
	s.first("mobile_aa", 2)
	s.want("2 mobile_aa, 2 tank*, 1 raider")
	for range 3 {
		s.Deliver()
	}
	s.want("1 tank, 1 raider, 1 tank")
	if s.Refund != 0 {
		t.Errorf("%d mass was refunded", s.Refund)
	}
}

func TestWhatIsPutFirstTakesOverABegunUnitOfItsType(t *testing.T) {
	s := newShop(t, "land_factory")
	s.order("tank", 2)
	s.Batches[0].Done = 500
	s.first("tank", 5)
	s.want("5 tank*, 2 tank")
}

func TestAFullQueueStillTakesUnitsFirstAndLosesNoneOfItsLoop(t *testing.T) {
	s := newShop(t, "land_factory")
	s.Repeats = true
	for i := range MaxPlanned + 4 {
		s.order([]string{"tank", "raider"}[i%2], 2)
	}
	before := s.total()
	s.first("mobile_aa", 1)
	if len(s.Batches) != MaxPlanned+1 || s.Batches[0].Role != view.Once {
		t.Fatalf("%d entries, beginning with %+v", len(s.Batches), s.Batches[0])
	}
	for range 300 {
		s.Deliver()
	}
	if s.total() != before {
		t.Errorf("the loop has %d units, and had %d", s.total(), before)
	}
}

func (s *shop) total() (units int32) {
	for _, b := range s.Batches {
		units += b.Count
	}
	return units
}

func TestNoUnitGetsBeforeTheUpgradeThatItNeeds(t *testing.T) {
	s := newShop(t, "land_factory")
	s.order("tank", 1)
	s.order("land_factory2", 1)
	s.order("heavy_tank", 1)
	s.first("flak", 5)
	s.want("1 tank, 1 land_factory2, 5 flak, 1 heavy_tank")
	s.do(order.Command{Kind: order.MoveBatch, Batch: s.Batches[1].ID})
	s.want("1 tank, 1 land_factory2, 5 flak, 1 heavy_tank")
	s.do(order.Command{Kind: order.MoveBatch, Batch: s.Batches[0].ID})
	s.want("1 land_factory2, 5 flak, 1 heavy_tank, 1 tank")
	s.do(order.Command{Kind: order.SkipBatch, Batch: s.Batches[0].ID})
	s.want("1 tank")
}

func TestASkippedUnitIsRefundedAndStaysInItsLoop(t *testing.T) {
	s := newShop(t, "land_factory")
	s.Repeats = true
	s.order("tank", 1)
	s.order("raider", 1)
	tank := s.Rules.Type(s.Batches[0].Type)
	s.Batches[0].Done = tank.Work / 2
	skip := order.Command{Kind: order.SkipBatch, Batch: s.Batches[0].ID}
	s.do(skip)
	s.do(skip) // as from an ally who saw the same
	s.want("1 raider, 1 tank")
	if s.Refund != tank.Cost.Mass/2 {
		t.Errorf("the refund is %d of %d", s.Refund, tank.Cost.Mass)
	}
}

func TestAnEditFollowsItsEntryRoundTheLoop(t *testing.T) {
	s := newShop(t, "land_factory")
	s.Repeats = true
	s.order("tank", 1)
	s.order("raider", 1)
	s.order("mortar", 1)
	clicked := s.Batches[0].ID
	for range 4 {
		s.Deliver()
	}
	s.do(order.Command{Kind: order.ResizeBatch, Batch: clicked, Count: -1})
	s.want("1 raider, 1 mortar")
}

func TestAnUpgradeThatWaitsLetsOtherWorkPassUntilItIsOrderedDirectly(t *testing.T) {
	s := newShop(t, "land_factory")
	s.do(order.Command{Kind: order.Produce, Type: s.Type.Upgrade, Count: 1, InTurn: true})
	s.order("heavy_tank", 1)
	s.order("tank", 2)
	s.want("2 tank, 1 land_factory2, 1 heavy_tank")
	if s.ReadyForTurn() {
		t.Error("it would take the turn with two tanks to make first")
	}
	s.order("land_factory2", 1)
	s.want("1 land_factory2, 2 tank, 1 heavy_tank")
	if InHand(s.Batches) == nil {
		t.Error("it still waits")
	}
}

func TestACopyKeepsWhatIsBegunAndLeavesOutWhatCannotBeMade(t *testing.T) {
	model, s := newShop(t, "land_factory2"), newShop(t, "land_factory")
	model.order("heavy_tank", 2)
	model.order("tank", 3)
	model.order("land_factory3", 1)
	for _, key := range []string{"flak", "engineer"} {
		model.do(order.Command{Kind: order.SetQuota, Type: s.Rules.Find(key), Count: 4})
	}
	s.order("tank", 9)
	s.Batches[0].Done = 100
	s.first("mortar", 4)
	s.Batches[0].Done = 100
	s.Copy(&model.Plan, 1)
	s.want("1 mortar*, 3 tank*")
	if want := []view.Quota{{Type: s.Rules.Find("engineer"), Want: 4}}; !slices.Equal(s.Quotas, want) || s.Refund != 0 {
		t.Errorf("the quotas are %v, and %d was refunded", s.Quotas, s.Refund)
	}
}

func TestALateEditTakesNothingFromACopyThatAnotherBuildingHadNamed(t *testing.T) {
	model, s := newShop(t, "land_factory"), newShop(t, "land_factory")
	model.order("tank", 3)
	s.order("raider", 3)
	raiders := s.Batches[0].ID
	s.Copy(&model.Plan, 1)
	s.do(order.Command{Kind: order.ResizeBatch, Batch: raiders, Count: -1})
	s.want("3 tank")
}

// meddler changes a plan in every way, at random.
type meddler struct {
	*shop
	fixed.Rand
}

func (m *meddler) change() {
	top := m.Rules.Type(m.Rules.Find("land_factory3"))
	c := order.Command{Kind: order.Produce, Type: top.Builds[m.Below(int32(len(top.Builds)))], Count: 1 + m.Below(3)}
	switch b := InHand(m.Batches); m.Below(12) {
	case 0:
		c.Insert = order.First
	case 1:
		c.Type, c.InTurn = m.Final().Upgrade, m.Below(2) == 0
	case 2:
		c.Kind = order.SetQuota
	case 3:
		m.automate()
		return
	case 4, 5, 6, 7, 8:
		if b != nil && m.Below(3) == 0 {
			b.Done = 1 + rules.Work(m.Below(int32(m.Rules.Type(b.Type).Work)))
		} else if b != nil {
			m.Deliver()
		}
		return
	}
	m.do(c)
}

func (m *meddler) automate() {
	if m.ReadyForTurn() {
		m.TakeTurn()
	} else if m.FreeForQuota() && len(m.Quotas) > 0 {
		m.AddForQuota(m.Quotas[0].Type)
	}
}

// holdings returns the units of each type in the queue, and the mass that is in them or has been refunded.
func (m *meddler) holdings() (units [rules.MaxTypes + 1]int32, mass rules.Amount) {
	for _, b := range m.Batches {
		units[b.Type] += b.Count
		mass += m.Rules.Type(b.Type).PaidFor(b.Done).Mass
	}
	return units, m.Refund + mass
}

// lateEdit clicks an entry, lets the queue change, and then runs the edit. It reports whether that had an effect.
func (m *meddler) lateEdit() (tookEffect bool) {
	place := int(m.Below(int32(len(m.Batches))))
	clicked, upgrade := m.Batches[place], m.IsUpgrade(place)
	c := order.Command{
		Kind: order.ResizeBatch + order.Kind(m.Below(3)), Batch: clicked.ID, Count: -1 - m.Below(2),
		Before: m.Batches[m.Below(int32(len(m.Batches)))].ID,
	}
	for range m.Below(12) {
		m.change()
	}
	before, now := slices.Clone(m.Batches), m.Find(clicked.ID)
	had, mass := m.holdings()
	m.do(c)
	has, massAfter := m.holdings()
	switch {
	case !m.Valid() || massAfter != mass:
		m.t.Fatalf("%+v made %+v of %+v, and %d mass of %d", c, m.Batches, before, massAfter, mass)
	case now < 0 && !slices.Equal(before, m.Batches):
		m.t.Fatalf("%+v found no entry, and made %+v of %+v", c, m.Batches, before)
	case now >= 0 && before[now].Type != clicked.Type:
		m.t.Fatalf("%+v is taken for %+v", before[now], clicked)
	}
	for t := range rules.TypeID(len(m.Rules.Units) + 1) {
		var mayGo int32
		switch {
		case now < 0 || c.Kind == order.MoveBatch:
		case t == clicked.Type:
			mayGo = min(before[now].Count, -c.Count)
		case upgrade && !m.Takes(t):
			mayGo = had[t]
		}
		if has[t] > had[t] || has[t] < had[t]-mayGo {
			m.t.Fatalf("%+v made %+v of %+v", c, m.Batches, before)
		}
	}
	return !slices.Equal(before, m.Batches)
}

func TestALateEditNeverTakesFromAnotherEntryAndNoMassIsLost(t *testing.T) {
	edits, effective := 0, 0
	for seed := range 200 {
		m := &meddler{newShop(t, "land_factory"), fixed.Rand(seed)}
		m.Repeats = seed%2 == 0
		for range 100 {
			m.change()
			if len(m.Batches) == 0 {
				continue
			}
			edits++
			if m.lateEdit() {
				effective++
			}
		}
	}
	if effective < edits/3 {
		t.Errorf("only %d of %d edits did anything", effective, edits)
	}
}

//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
)

// These tests spend their time waiting, each on a network of its own.

func (m *machine) record() string { return filepath.Join(m.dataDir, "match.ackack") }

// play runs a bot, which is named for its seat.
func (m *machine) play(seat int, line string) *process {
	m.t.Helper()
	return m.run(fmt.Sprintf("%s --bot easy --name P%d --record %s", line, seat, m.record()))
}

// seatBots starts a match with a bot on each machine.
func seatBots(lan []*machine, flags string) (bots []*process) {
	bots = append(bots, lan[0].play(0, fmt.Sprintf("host --seed 1 --players %d %s", len(lan), flags)))
	bots[0].awaitLog("hosting")
	for seat := 1; seat < len(lan); seat++ {
		bots = append(bots, lan[seat].play(seat, "join "+lan[0].ip))
		bots[seat].awaitLog("in the lobby|playing")
	}
	for _, bot := range bots {
		bot.awaitLog("playing")
	}
	return bots
}

func (p *process) crash() {
	p.t.Helper()
	p.signal(syscall.SIGKILL)
	<-p.exited
}

// requireWholeMatch checks the ends, and the records, of the bots that are not nil.
func requireWholeMatch(t *testing.T, lan []*machine, bots []*process, ticks, drops, rejoins int) {
	t.Helper()
	var ends []result
	for seat, bot := range bots {
		if bot == nil {
			continue
		}
		end := bot.result(0)
		if end.Drops < drops || end.Rejoins < rejoins {
			t.Errorf("seat %d counts %d drops and %d rejoins, want %d and %d", seat, end.Drops, end.Rejoins, drops, rejoins)
		}
		ends = append(ends, end, lan[seat].run("replay verify "+lan[seat].record()).result(0))
	}
	requireEqualEnds(t, ticks, ends...)
}

func TestAMatchSurvivesADeadHostACutAFreezeAndARestart(t *testing.T) {
	t.Parallel()
	lan := machines(t, 6)
	bots := seatBots(lan, "--max-ticks 500")

	lan[1].cut(lan[2])
	bots[1].awaitLog("reaching P2 through")
	bots[0].crash()
	bots[0] = nil
	bots[3].signal(syscall.SIGSTOP)
	bots[1].awaitLog("P0 is away")
	bots[1].awaitLog("P3 is away")
	bots[3].signal(syscall.SIGCONT)
	bots[1].awaitLog("P3 is back")

	bots[4].crash()
	bots[4] = lan[4].play(4, "join "+lan[0].ip) // where nobody is
	bots[4].awaitLog("caught up")
	requireWholeMatch(t, lan, bots, 500, 3, 2)
}

func TestEachWayOfRejoiningWorks(t *testing.T) {
	t.Parallel()
	lan := machines(t, 3)
	bots := seatBots(lan, "--max-ticks 1800 --speed 3")
	bots[2].awaitLog(`tick \d+`)
	for _, way := range []string{"own", "replay", "snapshot"} {
		bots[2].crash()
		bots[2] = lan[2].play(2, "join "+lan[1].ip+" --rejoin "+way)
		bots[2].awaitLog("caught up by " + way)
	}
	requireWholeMatch(t, lan, bots, 1800, 3, 3)
}

func TestADuelOutlastsAChangeOfAddress(t *testing.T) {
	t.Parallel()
	lan := machines(t, 2)
	bots := seatBots(lan, "--max-ticks 200")
	lan[0].move("10.98.0.77")
	bots[1].awaitLog("waiting for P0")
	requireWholeMatch(t, lan, bots, 200, 0, 0)
}

func TestGuestsWhoHaveNeverLinkedFindEachOtherWithoutTheHost(t *testing.T) {
	t.Parallel()
	lan := machines(t, 3)
	heal := lan[1].cut(lan[2])
	bots := seatBots(lan, "--max-ticks 100")
	bots[1].awaitLog("reaching P2 through P0")
	bots[0].crash()
	bots[0] = nil
	heal()
	requireWholeMatch(t, lan, bots, 100, 1, 0)
}

func TestAMatchStartsThoughTwoCannotReachEachOtherAndLinksThemLater(t *testing.T) {
	t.Parallel()
	lan := machines(t, 3)
	heal := lan[1].cut(lan[2])
	bots := seatBots(lan, "--max-ticks 300")
	bots[1].awaitLog("reaching P2 through P0")
	heal()
	bots[1].awaitLog("reaching everyone directly")
	requireWholeMatch(t, lan, bots, 300, 0, 0)
}

func TestGamesAreListedAndWatchedFromAnotherMachine(t *testing.T) {
	t.Parallel()
	lan := machines(t, 3)
	bots := seatBots(lan[:2], "--max-ticks 200 --spectators anyone")
	lan[0].run("host --bot easy --name Second --players 3 --listen :7800").awaitLog("hosting")

	var found struct {
		Games []struct {
			Name, Address string
			Players       int
			Running       bool
		}
	}
	search := lan[2].run("games")
	search.result(0)
	if err := json.Unmarshal([]byte(search.stdout.String()), &found); err != nil || len(found.Games) != 2 {
		t.Fatalf("got %s (%v)", &search.stdout, err)
	}
	running, lobby := found.Games[0], found.Games[1]
	if running.Name != "P0" || !running.Running || lobby.Address != lan[0].ip+":7800" || lobby.Players != 1 ||
		lobby.Running {
		t.Fatalf("got %+v", found)
	}
	spectator := lan[2].run("join --spectate --bot easy --name Eve " + running.Address)
	bots[1].awaitLog("Eve is watching, 2 minutes behind")
	requireEqualEnds(t, 200, spectator.result(0), bots[0].result(0), bots[1].result(0))
}

func TestByDefaultBotsLetNoLatecomerWatch(t *testing.T) {
	t.Parallel()
	lan := machines(t, 3)
	bots := seatBots(lan[:2], "--max-ticks 3000")
	bots[1].awaitLog("playing")
	spectator := lan[2].run("join --spectate --bot easy " + lan[0].ip)
	spectator.awaitLog("--spectators anyone")
	spectator.result(1)
}

func TestAReloadedTabGetsItsSeatBack(t *testing.T) {
	h, address := host(t, "--bot easy --players 3 --max-ticks 300")
	guest := ackack(t, "join "+address+" --bot easy --json")
	page := openTab(t, "http://"+address+"/?bot=easy&name=Tab")
	awaitPlay(page)
	page.must(chromedp.Do(page.ctx, chromedp.Reload()))
	inPage := page.result(0)
	requireEqualEnds(t, 300, inPage, h.result(0), guest.result(0))
	if inPage.Rejoins != 1 {
		t.Errorf("the tab counts %d rejoins", inPage.Rejoins)
	}
}

func TestACrashedHostIsCalledBackByATab(t *testing.T) {
	onlyIfLong(t)
	flags := " --bot easy --data-dir " + t.TempDir()
	h, address := host(t, "--max-ticks 200"+flags)
	page := openTab(t, "http://"+address+"/?bot=easy")
	awaitPlay(page)
	h.awaitLog("playing")
	h.crash()
	back := ackack(t, "join --json "+address+flags)
	back.awaitLog("caught up")
	requireEqualEnds(t, 200, page.result(0), back.result(0))
}

func awaitPlay(page *tab) {
	page.t.Helper()
	await(
		page.t,
		"the tab to play",
		func() bool { return evaluate[bool](page, `document.body.innerText.includes("playing")`) },
	)
}

func TestAClosedWindowRejoinsFromTheTitleMenu(t *testing.T) {
	h, address := host(t, "--bot easy")
	dir := " --data-dir " + t.TempDir()
	first := openScreen(t, "join "+address+" --name Ann"+dir)
	first.click("Ready")
	first.until("play", func() bool { return first.seen.Tick > 10 })
	first.signal(syscall.SIGTERM)
	h.awaitLog("Ann is away")

	second := openScreen(t, dir)
	second.click("Rejoin")
	h.awaitLog("Ann is back")
	second.click("Network")
	second.read("Direct")
}

//go:build e2e && linux

package e2e

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

func recordsIn(dir string) []string {
	files, _ := filepath.Glob(filepath.Join(dir, "records", "*", "*.ackack"))
	return files
}

// verify fails unless the record is exact.
func verify(t *testing.T, path string) result {
	t.Helper()
	return spawn(t, nil, os.Getenv(binaryVariable), "replay", "verify", "--json", path).result(0)
}

func (p *process) kill() {
	_ = p.cmd.Process.Signal(syscall.SIGKILL) // it may have ended by itself
	<-p.exited
}

func TestKilledAtFiftyMomentsTheGameLeavesFiftyRecordsThatOpen(t *testing.T) {
	random, longest := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 50 {
		dir := t.TempDir()
		p := ackack(t, fmt.Sprint("match --ai hard,hard --seed ", i, " --data-dir ", dir))
		for len(recordsIn(dir)) == 0 && !p.hasExited() {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(random.Float64() * random.Float64() * float64(400*time.Millisecond)))
		p.kill()
		files := recordsIn(dir)
		if len(files) != 1 {
			t.Fatalf("kill %d left %v", i, files)
		}
		longest = max(longest, verify(t, files[0]).Ticks)
	}
	t.Log("the longest has ticks:", longest)
	if longest == 0 {
		t.Error("no record has a turn")
	}
}

func TestThreeBotsGoOnFromOnePlayersRecord(t *testing.T) {
	dir := t.TempDir()
	play := func(hostFlags string, names ...string) (results []result) {
		flags := func(name string) string {
			return fmt.Sprint(" --bot hard --name ", name, " --record ", filepath.Join(dir, name))
		}
		h, address := host(t, "--speed 10 "+hostFlags+flags(names[0]))
		join := func(name string) *process { return ackack(t, "join --json "+address+flags(name)) }
		for _, p := range []*process{h, join(names[1]), join(names[2])} {
			results = append(results, p.result(0))
		}
		for _, name := range names {
			results = append(results, verify(t, filepath.Join(dir, name)))
		}
		return results
	}
	requireEqualEnds(t, 700, play("--players 3 --ai normal --max-ticks 700", "Ann", "Bo", "Cy")...)
	requireEqualEnds(t, 1400, play("--max-ticks 1400 --from "+filepath.Join(dir, "Cy"), "Cy", "Bo", "Ann")...)
}

func TestAKilledGameGoesOnFromTheTitleAndItsReplayIsWatched(t *testing.T) {
	onlyIfLong(t)
	dir := t.TempDir()
	s := openScreen(t, "--skirmish --ai easy --speed 5 --data-dir "+dir)
	s.until("some play", func() bool { return s.seen.Tick > 400 })
	s.do("key F9")
	s.read("Paused")
	s.do("key ctrl+3")
	s.until("the group", func() bool { return s.offers("Group 3") })
	s.do("key F5")
	s.read("Saved as")
	s.click("Resume")
	saved := s.seen.Tick
	s.until("more play", func() bool { return s.seen.Tick > saved+200 })
	s.kill()
	reached := s.seen.Tick

	s = openScreen(t, "--data-dir "+dir)
	s.read("This match was interrupted")
	s.click("Continue")
	s.until("the group", func() bool { return s.offers("Group 3") })
	if s.seen.Tick < reached-50 {
		t.Errorf("killed at tick %d, the match goes on from %d", reached, s.seen.Tick)
	}
	s.do("key F8")
	s.until("the quick save", func() bool { return s.offers("Group 3") && s.seen.Tick < saved+100 })

	s.click("Menu", "Leave the match", "Leave", "Saves and replays", "Watch", "Pause")
	s.do("key Home")
	s.read("tick 0")
	s.click("One tick on", "Watch seat 2")
	s.read("tick 1")
	s.read("In the fog")
	s.click("Timeline")
	s.read("tick 2")
	s.click("Play from here", "Play alone")
	s.have(1, "commander")
}

// storedRecord starts to read the page's only record into window.stored, as base64.
const storedRecord = `indexedDB.open("ackack").onsuccess = ({target: {result: db}}) => {
	db.transaction("parts").objectStore("parts").getAll().onsuccess = ({target: {result: parts}}) => {
		window.stored = btoa(parts.flatMap(part => [...part].map(b => String.fromCharCode(b))).join(""));
	};
}; true`

func TestABrowsersRecordOutlastsThePageAndVerifiesOnTheDesktop(t *testing.T) {
	h, address := host(t, "--bot normal --max-ticks 300 --speed 4")
	page := openTab(t, "http://"+address+"/?bot=normal")
	played := page.result(0)
	h.result(0)

	// The first host has gone with its match, so another serves the same address.
	ackack(t, "host --bot normal --listen "+address).awaitLog("hosting on")
	page.must(chromedp.Do(page.ctx, chromedp.Navigate("http://"+address+"/loader.js")))
	evaluate[bool](page, storedRecord)
	await(t, "the record", func() bool { return evaluate[bool](page, "!!window.stored") })
	data, err := base64.StdEncoding.DecodeString(evaluate[string](page, "window.stored"))
	page.must(err)
	path := filepath.Join(t.TempDir(), "page.ackack")
	page.must(os.WriteFile(path, data, 0o600))
	requireEqualEnds(t, 300, played, verify(t, path))
}

func TestABrowserThatRefusesStorageWarnsOnceAndPlaysOn(t *testing.T) {
	onlyIfLong(t)
	h, address := host(t, "--bot normal --max-ticks 100 --speed 4")
	page := openTab(t, "about:blank")
	_, err := chromedp.Call(
		page.ctx,
		cdppage.AddScriptToEvaluateOnNewDocument,
		cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: `
		Object.defineProperty(window, "indexedDB", {get() { throw new DOMException("", "SecurityError"); }});
		window.logged = "";
		console.log = text => { logged += text; };`},
	)
	page.must(err)
	page.must(chromedp.Do(page.ctx, chromedp.Navigate("http://"+address+"/?bot=normal")))
	requireEqualEnds(t, 100, page.result(0), h.result(0))
	if log := evaluate[string](page, "logged"); strings.Count(log, "the browser refuses storage") != 1 {
		t.Errorf("the page logged %q", log)
	}
}

// allowDownloads returns a function that waits for a download whose name ends so, and returns its path.
func (b *tab) allowDownloads() func(ending string) string {
	dir := b.t.TempDir()
	must(
		chromedp.CallBrowser(
			b.ctx,
			browser.SetDownloadBehavior,
			browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir},
		),
	)
	return func(ending string) string {
		var files []string
		await(b.t, "the download", func() bool {
			files = must(filepath.Glob(filepath.Join(dir, "*"+ending)))
			return len(files) > 0
		})
		return files[0]
	}
}

func TestAPageOffersItsSaveAsADownloadAndKeepsADesyncsReportOverAReload(t *testing.T) {
	onlyIfLong(t)
	h, address := host(t, "--bot easy --name Ann", "GOFLAGS=-tags=e2e")
	page := openTab(t, "about:blank")
	downloaded := page.allowDownloads()
	page.visit("http://"+address+"/?name=Web&inject-desync=20", "")
	page.click("Ready")
	page.click("World A/Vote")
	h.awaitLog("in sync")
	page.read("Please send the reports in.")

	for _, button := range []string{"Menu", "Save", "Save it", "Download it"} {
		page.click(button)
	}
	save := filepath.Join(t.TempDir(), "save")
	page.must(os.Rename(downloaded(".ackack"), save))
	if info := answer(t, "replay info "+save); info["fog_until"] == "" {
		t.Errorf("the download of a running match has %v", info)
	}

	for _, button := range []string{"Menu", "Leave the match", "Step out"} {
		page.click(button)
	}
	page.sight("the title", func(s sighting) bool { return s.Controls["Skirmish"] != pixel{} })
	page.visit("about:blank", "")
	page.visit("http://"+address+"/", "")
	page.read("If your match on Twin Fords is still running")
	page.click("Back")
	page.click("Saves and replays")
	var report string
	page.sight("the report", func(s sighting) bool {
		for name := range s.Controls {
			if strings.HasPrefix(name, "record reports/") {
				report = name
			}
		}
		return report != ""
	})
	page.click(report)
	page.read("The players' games once fell")
	page.click("Download")
	if got := answer(t, "desync diff "+downloaded(".zip")); got["field"] != "health" {
		t.Errorf("the diff says %v", got)
	}
}

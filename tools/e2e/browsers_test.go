//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// hide brings another tab to the front.
func (b *tab) hide() {
	b.t.Helper()
	must(chromedp.CallBrowser(b.ctx, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"}))
	b.until("document.hidden")
}

func (b *tab) show() { must(chromedp.Call(b.ctx, page.BringToFront, cdp.Empty{})) }

// firefox is a page in a headless Firefox, which prints the page's console.
type firefox struct{ *process }

// firefoxProfile returns the folder of one that shows nothing of its own, and prints the page's console.
func firefoxProfile(t *testing.T) string {
	profile := t.TempDir()
	must(0, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`
		user_pref("devtools.console.stdout.content", true);
		user_pref("browser.aboutwelcome.enabled", false);
		user_pref("datareporting.policy.dataSubmissionEnabled", false);
		user_pref("termsofuse.bypassNotification", true);
		user_pref("webgl.force-enabled", true);
		user_pref("network.proxy.type", 0);
		user_pref("network.manage-offline-status", false);`), 0o600))
	return profile
}

func openFirefox(t *testing.T, link string) firefox {
	t.Helper()
	profile := firefoxProfile(t)
	args := []string{"--headless", "--no-remote", "--profile", profile, "--window-size", "400,300", link}
	return firefox{spawn(t, []string{"HOME=" + profile}, "firefox-esr", args...)}
}

// result waits for the line that a bot prints at its end.
func (f firefox) result() result {
	f.t.Helper()
	line := regexp.MustCompile(`console.log: "?(\{.*ticks.*\})`)
	await(f.t, "Firefox's result", func() bool { return line.MatchString(f.stdout.String()) })
	escaped := regexp.MustCompile(`\\(.)`)
	return parseResult(f.t, escaped.ReplaceAllString(line.FindStringSubmatch(f.stdout.String())[1], "$1"), 0, 0)
}

// The hidden tab is a person's, with a window and sound. Computers play the other seats.
func TestADesktopTwoChromiumsAndAFirefoxAgreeWhileATabIsHidden(t *testing.T) {
	onlyIfLong(t)
	const ticks, away = 1600, 2 * time.Minute
	h, address := host(t, "--bot normal --players 4 --map caldera --seed 1 --max-ticks 1600", "GOFLAGS=-tags=e2e")
	link := "http://" + address + "/"
	fox, bot := openFirefox(t, link+"?bot=normal&name=Fox"), openTab(t, link+"?bot=normal&name=Chrome")
	bot.resize(320, 200, 1)
	h.awaitLog("Fox.*Chrome|Chrome.*Fox")
	person := openTab(t, "about:blank")
	person.resize(480, 300, 1)
	person.visit(link+"?name=Web", "")
	person.click("Ready")

	left := person.sight("the match", func(s sighting) bool { return s.Tick > 20 }).Tick
	person.hide()
	frame := person.sight("the last frame", func(sighting) bool { return true }).Now
	time.Sleep(away)
	if !evaluate[bool](person, "document.hidden") ||
		person.sight("the last frame", func(sighting) bool { return true }).Now != frame {
		t.Fatal("the tab went on drawing, so it was not hidden")
	}
	person.show()
	// The page may draw once more before the worker's frames come. A match that had stood still would creep past 100.
	back := person.sight("a new frame", func(s sighting) bool { return s.Tick > left+100 }).Tick
	// On its own timers the tab would run one turn a second.
	t.Logf("hidden from tick %d to %d", left, back)
	if back-left < 9*int(away.Seconds()) {
		t.Error("the match was held up meanwhile")
	}

	person.hide() // drawing without a graphics card would take the processor from the other three
	onDesktop := h.result(0)
	inChromium, inFirefox := bot.result(0), fox.result()
	requireEqualEnds(t, ticks, onDesktop, inChromium, inFirefox)
	person.show()
	person.until("ackack.exitCode !== null")
	want := fmt.Sprintf("ticks %d checksum %s ", ticks, onDesktop.Checksum)
	said := strings.Join(strings.Fields(evaluate[string](person, "ackack.output")), " ")
	if !strings.HasPrefix(said, want) || !strings.Contains(said, " desyncs 0 ") {
		t.Errorf("the hidden tab says %q, want %q and no desync", said, want)
	}
	if onDesktop.Drops != 0 {
		t.Errorf("%d players were dropped", onDesktop.Drops)
	}
}

//go:build e2e && linux

package e2e

import (
	"context"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// tab is a page in a headless Chromium of its own.
type tab struct {
	t   testing.TB
	ctx context.Context
}

// openTab keeps Chromium's throttling of hidden tabs, which chromedp's usual options turn off.
func openTab(t testing.TB, url string) *tab {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck, chromedp.WindowSize(1280, 720),
		chromedp.NoSandbox, // in the namespace the tests are root
		chromedp.Flag("use-angle", "swiftshader"),
	}
	for _, name := range []string{
		"enable-unsafe-swiftshader", "disable-background-networking", "disable-component-update", "disable-sync",
		"no-proxy-server", "disable-dev-shm-usage",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &tab{t, ctx}
	b.must(chromedp.Do(ctx, chromedp.Navigate(url)))
	return b
}

func (b *tab) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression))
	b.must(err)
	return value
}

// result waits for the game in the page to end with that status.
func (b *tab) result(status int) result {
	b.t.Helper()
	await(b.t, "the page's game to end", func() bool { return evaluate[bool](b, "ackack.exitCode !== null") })
	b.t.Log("the page says:", evaluate[string](b, "document.body.innerText"))
	return parseResult(b.t, evaluate[string](b, "ackack.output"), evaluate[int](b, "ackack.exitCode"), status)
}

func TestChromiumPlaysADesktopPeerToEqualChecksums(t *testing.T) {
	h, address := host(t, "--bot normal --ai hard --max-ticks 1000 --speed 4")
	requireSmallPage(t, address)
	page := openTab(t, "http://"+address+"/?bot=normal")
	requireEqualEnds(t, 1000, page.result(0), h.result(0))
}

func TestAPageShowsWhyItWasTurnedAway(t *testing.T) {
	h, address := host(t, "--bot normal --players 1 --ai easy")
	h.awaitLog("playing")
	page := openTab(t, "http://"+address+"/?bot=normal")
	page.result(1)
	text := evaluate[string](page, "document.body.innerText")
	if !strings.Contains(text, "the match has already started") {
		t.Errorf("the page says %q", text)
	}
}

// A bot opens no window and no sound device, so this covers what the others cannot.
func TestAPersonsPageReachesTheLobby(t *testing.T) {
	h, address := host(t, "--bot normal --password sesame")
	page := openTab(t, "http://"+address+"/?name=Web#password=sesame")
	await(t, "the page's seat", func() bool {
		if evaluate[bool](page, "ackack.exitCode !== null") {
			t.Fatal(evaluate[string](page, "document.body.innerText"))
		}
		return strings.Contains(h.stderr.String(), "Web is not ready")
	})
}

//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// downloader is an ordinary user without Go, who has unpacked a package at home.
type downloader struct {
	t            *testing.T
	home, folder string
	become       []string // the command that gives up root
}

// download builds a package, unless ACKACK_PACKAGES names a folder that has them, and unpacks it.
func download(t *testing.T, target string) *downloader {
	t.Helper()
	onlyIfLong(t)
	packages := os.Getenv("ACKACK_PACKAGES")
	if packages == "" {
		packages = t.TempDir()
		output(t, nil, "go", "run", "../pack", "-o", packages, target)
	}
	output(t, nil, "env", "-C", packages, "sha256sum", "--check", "SHA256SUMS")
	archives := must(filepath.Glob(filepath.Join(packages, "ackack-*-"+target+".*")))
	if len(archives) != 1 {
		t.Fatalf("want one package for %s in %s, got %q", target, packages, archives)
	}

	d := &downloader{t: t, home: must(os.MkdirTemp("", "Zoë at home "))} // no other user may enter a test's own folder
	t.Cleanup(func() { must(0, os.RemoveAll(d.home)) })
	into := filepath.Join(d.home, "Mes jeux préférés")
	must(0, os.Mkdir(into, 0o755))
	if strings.HasSuffix(archives[0], ".zip") {
		output(t, nil, "unzip", "-q", archives[0], "-d", into)
	} else {
		output(t, nil, "tar", "-xf", archives[0], "-C", into)
	}
	d.folder = filepath.Join(into, must(os.ReadDir(into))[0].Name())
	// This fails in a user namespace, whose root is an ordinary user already.
	if os.Chown(d.home, 65534, 65534) == nil {
		d.become = strings.Fields("setpriv --reuid 65534 --regid 65534 --clear-groups --pdeathsig keep")
	}

	for name, phrases := range map[string][]string{
		"LICENSE.txt": {"The AckAck authors"},
		"NOTICES.txt": {"The Go Authors", "Ebitengine", "Bigelow & Holmes", "SIL OPEN FONT LICENSE"},
	} {
		text := string(must(os.ReadFile(filepath.Join(d.folder, name))))
		if slices.ContainsFunc(phrases, func(p string) bool { return !strings.Contains(text, p) }) ||
			strings.Contains(text, "chromedp") {
			t.Errorf("%s lacks one of %q, or names what is not linked", name, phrases)
		}
	}
	return d
}

// run starts a command at home, with nothing on its path but what its first words add to the environment.
func (d *downloader) run(words ...string) *process {
	d.t.Helper()
	line := slices.Concat(
		d.become,
		[]string{"env", "-i", "-C", d.home, "HOME=" + d.home, "LANG=C.UTF-8", "PATH=/nonexistent"},
		words,
	)
	return spawn(d.t, nil, line[0], line[1:]...)
}

// game runs the command with the words of line added, and --json.
func (d *downloader) game(command []string, line string) *process {
	d.t.Helper()
	return d.run(slices.Concat(command, strings.Fields(line), []string{"--json"})...)
}

func (d *downloader) requireFile(pattern string) {
	d.t.Helper()
	if len(must(filepath.Glob(filepath.Join(d.home, pattern)))) == 0 {
		d.t.Errorf("nothing at home is like %s", pattern)
	}
}

// requireRelease checks --version, and that a match ends as it does in the build of the other tests.
func (d *downloader) requireRelease(command []string, platform string) {
	d.t.Helper()
	p := d.game(command, "--version")
	p.result(0)
	var build struct {
		Platform string
		Browser  string `json:"browser_build"`
	}
	must(0, json.Unmarshal([]byte(p.stdout.String()), &build))
	if build.Platform != platform || build.Browser != "embedded" {
		d.t.Errorf("got %s", &p.stdout)
	}
	const line = "match --ai hard,hard --seed 5 --max-ticks 600"
	requireEqualEnds(d.t, 600, ackack(d.t, line+" --json").result(0), d.game(command, line).result(0))
}

// requireWindow plays a little in a window that can be seen.
func (d *downloader) requireWindow(command []string, display string) {
	d.t.Helper()
	p := d.game(append([]string{display}, command...), "--skirmish --map cinder-pit --max-ticks 50")
	await(d.t, "the window", func() bool {
		if p.hasExited() {
			d.t.Fatal("no window was seen")
		}
		search := []string{display, "xdotool", "search", "--onlyvisible", "--name", "^AckAck$"}
		return exec.CommandContext(d.t.Context(), "env", search...).Run() == nil
	})
	requireEqualEnds(d.t, 50, p.result(0))
}

func TestTheLinuxPackagePlaysInAWindowAndServesABrowser(t *testing.T) {
	d := download(t, "linux-"+runtime.GOARCH)
	game := []string{filepath.Join(d.folder, "ackack")}
	d.requireRelease(game, "linux/"+runtime.GOARCH)
	d.requireWindow(game, newDisplay(t, "800x500"))
	d.requireFile(".local/share/ackack/records/replays/*.ackack")
	d.requireFile(".local/share/ackack/window.toml")

	h := d.game(game, "host --bot normal --max-ticks 200 --speed 4 --listen "+lanAddress+":0")
	page := openTab(t, "http://"+h.awaitLog(`hosting on (\S+)\n`)+"/?bot=normal")
	requireEqualEnds(t, 200, page.result(0), h.result(0))
}

// It needs qemu-user, and Debian's libc6-arm64-cross.
func TestTheArm64PackageRunsItsCommands(t *testing.T) {
	d := download(t, "linux-arm64")
	d.requireRelease(
		[]string{must(exec.LookPath("qemu-aarch64")), "-L", "/usr/aarch64-linux-gnu", filepath.Join(d.folder, "ackack")},
		"linux/arm64",
	)
}

// buildForWine compiles a Windows program whose UDP sockets open under Wine, which refuses an option
// that Go sets on each. Windows has the option, so the package is built without this overlay.
func buildForWine(t *testing.T, program string) {
	t.Helper()
	const call = " = syscall.WSAIoctl(fd.pfd.Sysfd, windows.SIO_UDP_NETRESET"
	dir := t.TempDir()
	// Go takes no overlay within its module cache, where a downloaded toolchain lies.
	root := filepath.Join(dir, "go")
	must(0, os.Symlink(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), root))
	original := filepath.Join(root, "src", "net", "fd_windows.go")
	patched := filepath.Join(dir, "fd_windows.go")
	source := strings.Replace(string(must(os.ReadFile(original))), "err"+call, "_"+call, 1)
	must(0, os.WriteFile(patched, []byte(source), 0o600))
	overlay := filepath.Join(dir, "overlay.json")
	must(0, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, original, patched), 0o600))
	output(t, []string{"GOROOT=" + root, "GOOS=windows", "GOARCH=amd64"},
		filepath.Join(root, "bin", "go"), "build", "-trimpath", "-overlay", overlay, "-o", program, "../..")
}

// It needs wine, and gcc-mingw-w64-x86-64.
func TestTheWindowsPackagePlaysALinuxPeerUnderWine(t *testing.T) {
	d, display := download(t, "windows-amd64"), newDisplay(t, "800x500")
	// Wine 8 lists no interface at all while the default route has no gateway.
	output(t, nil, "ip", "route", "replace", "default", "via", "10.99.0.254")
	defer output(t, nil, "ip", "route", "replace", "default", "dev", "lan0")
	// The overrides keep Wine from offering to download a browser and .NET, and from adding to the menu.
	wine := func(words ...string) []string {
		return append(
			[]string{"PATH=/usr/bin:/bin", "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", display},
			words...)
	}
	t.Cleanup(func() { // the test's context has ended by now
		line := slices.Concat(
			d.become,
			[]string{"env", "HOME=" + d.home},
			wine("sh", "-c", "wineserver --kill; wineserver --wait"),
		)
		_ = exec.Command(line[0], line[1:]...).Run() // it may have gone by itself
	})
	await(t, "Wine's first start", d.run(wine("wine", "wineboot")...).hasExited)
	output(
		t,
		nil,
		"x86_64-w64-mingw32-gcc",
		"-shared",
		"testdata/random.c",
		"-o",
		filepath.Join(d.home, ".wine/drive_c/windows/system32/bcryptprimitives.dll"),
	)

	game, typed := wine("wine", filepath.Join(d.folder, "AckAck.exe")), wine("wine", filepath.Join(d.folder, "ackack.com"))
	d.requireRelease(typed, "windows/amd64")
	if said := d.game(typed, "map check nowhere").result(1).Error; !strings.Contains(said, "nowhere") {
		t.Errorf("a failure says %q", said)
	}

	program := filepath.Join(d.folder, "networked.exe")
	buildForWine(t, program)
	networked := wine("wine", program)
	h, address := host(t, "--bot normal --ai hard --max-ticks 600 --speed 4")
	requireEqualEnds(t, 600, d.game(networked, "join "+address+" --bot hard").result(0), h.result(0))
	h = d.game(networked, "host --bot normal --max-ticks 100 --speed 4 --listen "+lanAddress+":0")
	requireEqualEnds(t, 100, ackack(t, "join --json --bot hard "+h.awaitLog(`hosting on (\S+)\n`)).result(0), h.result(0))

	d.requireWindow(game, display)
	d.requireFile(".wine/drive_c/users/*/AppData/Local/ackack/records/replays/*.ackack")
}

func TestTheWebPackagePlaysFromAPlainServer(t *testing.T) {
	d := download(t, "web")
	listener := must(net.Listen("tcp", lanAddress+":0"))
	defer listener.Close()
	go func() { _ = http.Serve(listener, http.FileServer(http.Dir(d.home))) }() // until the listener closes

	path := must(filepath.Rel(d.home, d.folder))
	page := openTab(t, "about:blank")
	page.resize(480, 300, 1)
	page.visit("http://"+listener.Addr().String()+"/"+path+"/?skirmish&map=cinder-pit&max-ticks=30", "")
	page.until("ackack.exitCode !== null")
	said := evaluate[string](page, "ackack.output")
	if evaluate[int](page, "ackack.exitCode") != 0 || !strings.HasPrefix(said, "ticks     30\n") {
		t.Errorf("the page says %q", said)
	}
}

//go:build e2e && linux

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// machine is a network namespace of its own, on a switch that it shares with the others of its test.
type machine struct {
	t       *testing.T
	pid, ip string
	dataDir string
}

// machines returns n of them, at 10.98.0.1 and up.
func machines(t *testing.T, n int) []*machine {
	t.Helper()
	holder := func() string {
		return spawn(t, nil, "unshare", "--net", "sh", "-c", "echo $$ >&2; exec sleep infinity").awaitLog(`(\d+)\n`)
	}
	hub := &machine{t: t, pid: holder()}
	hub.configure("link add switch up type bridge mcast_snooping 0")
	all := make([]*machine, n)
	for i := range all {
		m := &machine{t: t, pid: holder(), dataDir: t.TempDir()}
		hub.configure(fmt.Sprintf("link add port%d up master switch type veth peer name eth0 netns %s", i, m.pid))
		m.configure("link set lo up", "link set eth0 addrgenmode none", "link set eth0 up")
		m.move(fmt.Sprint("10.98.0.", i+1))
		all[i] = m
	}
	return all
}

func (m *machine) configure(lines ...string) {
	m.t.Helper()
	cmd := exec.CommandContext(m.t.Context(), "nsenter", "--target", m.pid, "--net", "ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	if output, err := cmd.CombinedOutput(); err != nil {
		m.t.Fatalf("ip %v: %v\n%s", lines, err, output)
	}
}

// move gives the machine another address.
func (m *machine) move(ip string) {
	m.t.Helper()
	m.ip = ip
	m.configure("address flush dev eth0", "address add "+ip+"/24 dev eth0")
}

// cut has what two machines send each other go to nobody, until the function is called.
func (m *machine) cut(other *machine) (heal func()) {
	m.t.Helper()
	m.configure("neighbour replace " + other.ip + " lladdr 02:00:00:00:00:01 dev eth0 nud permanent")
	other.configure("neighbour replace " + m.ip + " lladdr 02:00:00:00:00:01 dev eth0 nud permanent")
	return func() {
		m.configure("neighbour delete " + other.ip + " dev eth0")
		other.configure("neighbour delete " + m.ip + " dev eth0")
	}
}

// run starts the game with the words of line, and the machine's data folder.
func (m *machine) run(line string) *process {
	m.t.Helper()
	args := []string{"--target", m.pid, "--net", os.Getenv(binaryVariable), "--json", "--data-dir", m.dataDir}
	return spawn(m.t, nil, "nsenter", append(args, strings.Fields(line)...)...)
}

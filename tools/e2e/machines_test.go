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

// newMachine returns one that is plugged into nothing.
func newMachine(t *testing.T) *machine {
	t.Helper()
	holder := spawn(t, nil, "unshare", "--net", "sh", "-c", "echo $$ >&2; exec sleep infinity")
	return &machine{t: t, pid: holder.awaitLog(`(\d+)\n`), dataDir: t.TempDir()}
}

// machines returns n of them, at 10.98.0.1 and up.
func machines(t *testing.T, n int) []*machine {
	t.Helper()
	hub := newMachine(t)
	hub.configure("link add switch up type bridge mcast_snooping 0")
	all := make([]*machine, n)
	for i := range all {
		m := newMachine(t)
		hub.configure(fmt.Sprintf("link add port%d up master switch type veth peer name eth0 netns %s", i, m.pid))
		m.configure("link set lo up", "link set eth0 addrgenmode none", "link set eth0 up")
		m.move(fmt.Sprint("10.98.0.", i+1))
		all[i] = m
	}
	return all
}

func (m *machine) configure(lines ...string) {
	m.t.Helper()
	m.tool(strings.Join(lines, "\n")+"\n", "ip", "-batch", "-")
}

// tool runs a program on the machine, and returns what it prints.
func (m *machine) tool(input string, words ...string) string {
	m.t.Helper()
	cmd := exec.CommandContext(m.t.Context(), "nsenter", append([]string{"--target", m.pid, "--net"}, words...)...)
	cmd.Stdin = strings.NewReader(input)
	output, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("%v with %q: %v\n%s", words, input, err, output)
	}
	return string(output)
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

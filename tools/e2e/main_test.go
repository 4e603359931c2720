//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
)

// lanAddress is the tests' address. It is not loopback, so a browser treats a
// page from it as it would a friend's: as plain, untrusted HTTP.
const lanAddress = "10.99.0.1"

// binaryVariable passes the program's path into the namespace.
const binaryVariable = "ACKACK_E2E_BINARY"

// TestMain builds the program, then runs the tests again inside a new network namespace.
func TestMain(m *testing.M) {
	var err error
	if os.Getenv(binaryVariable) == "" {
		err = outside()
	} else if err = makeLAN(); err == nil {
		os.Exit(m.Run())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "e2e:", lang.Error(err))
		os.Exit(1)
	}
}

func outside() error {
	dir, err := os.MkdirTemp("", "ackack-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "ackack")
	if err := loudly(exec.Command("go", "build", "-tags", "e2e", "-o", binary, "../..")).Run(); err != nil {
		return fmt.Errorf("cannot build the game: %w", err)
	}
	// A host makes the browser build inside, where no module can be downloaded.
	fetch := loudly(exec.Command("go", "list", "-deps", "../.."))
	fetch.Env, fetch.Stdout = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), nil
	if err := fetch.Run(); err != nil {
		return fmt.Errorf("cannot fetch the browser build's modules: %w", err)
	}

	if os.Getenv("ACKACK_LONG") != "" { // and so do the packages, for other systems
		if err := loudly(exec.Command("go", "mod", "download")).Run(); err != nil {
			return fmt.Errorf("cannot fetch the packages' modules: %w", err)
		}
	}

	tests := loudly(exec.Command(os.Args[0], os.Args[1:]...))
	tests.Env = append(os.Environ(), binaryVariable+"="+binary)
	tests.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET, Pdeathsig: syscall.SIGKILL}
	if os.Getuid() != 0 {
		tests.SysProcAttr.Cloneflags |= syscall.CLONE_NEWUSER
		tests.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}}
		tests.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}}
	}
	runtime.LockOSThread() // Pdeathsig is tied to the thread
	if err = tests.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return fmt.Errorf("cannot make a network namespace, which takes root or user namespaces: %w", err)
	}
	return err
}

func loudly(cmd *exec.Cmd) *exec.Cmd {
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd
}

// makeLAN gives the namespace an interface whose cable leads nowhere.
func makeLAN() error {
	for _, line := range []string{
		"link set lo up",
		"link add lan0 type veth peer name lan1",
		"address add " + lanAddress + "/24 dev lan0",
		"link set lan0 up",
		"link set lan1 up",
		"route add default dev lan0", // without one, a browser offers no address
	} {
		if err := loudly(exec.Command("ip", strings.Fields(line)...)).Run(); err != nil {
			return fmt.Errorf("ip %s: %w", line, err)
		}
	}
	return nil
}

// onlyIfLong keeps a slow test out of the usual run, which must fit CI's time on two cores.
func onlyIfLong(t *testing.T) {
	t.Helper()
	if os.Getenv("ACKACK_LONG") == "" {
		t.Skip("it is long: set ACKACK_LONG=1")
	}
}

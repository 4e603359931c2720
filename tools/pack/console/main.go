// Console is ackack.com in the Windows package: it runs AckAck.exe beside it, and waits.
//
// A shell does not wait for a program that opens no console, so its prompt would come back
// before the output, and the exit status be lost. Typed without an extension, a name finds
// a .com before an .exe.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
)

func main() {
	err := run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "ackack:", err)
		os.Exit(1)
	}
}

func run() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the game hears Ctrl-C too, and decides when to end
	game := exec.Command(filepath.Join(filepath.Dir(self), "AckAck.exe"), os.Args[1:]...)
	game.Stdin, game.Stdout, game.Stderr = os.Stdin, os.Stdout, os.Stderr
	return game.Run()
}

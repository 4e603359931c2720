package cputime

import (
	"syscall"
	"time"
)

// Used returns the user and system time of all threads so far.
func Used() time.Duration {
	var created, exited, kernel, user syscall.Filetime
	process, err := syscall.GetCurrentProcess()
	if err == nil {
		err = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user)
	}
	if err != nil {
		panic(err) // a process may always ask about itself
	}
	return duration(kernel) + duration(user)
}

func duration(t syscall.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100
}

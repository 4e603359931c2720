package cli

// profiled only runs work: a browser has a profiler of its own.
func profiled(_ string, work func() (report, error)) (report, error) { return work() }

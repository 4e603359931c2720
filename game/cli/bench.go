package cli

// benchCommands are the group and its members, each of which has a file of its own.
func benchCommands() []command {
	return []command{
		benchGroup(),
		benchFrame(),
		benchBattle(),
		benchLate(),
		benchPaths(),
		benchCrowd(),
		benchNet(),
	}
}

func benchGroup() command {
	return command{name: "bench", summary: "Measures one part of the game.", example: "ackack bench net --seeds 100 --json"}
}

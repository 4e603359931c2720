//go:build !js

package main

func linuxFiles(w *workshop, processor string) ([]file, error) {
	p := platform{"linux", processor}
	program, err := w.compile(p, ".")
	if err != nil {
		return nil, err
	}
	papers, err := w.papers(p)
	return append(papers,
		file{name: "ackack", content: program, executable: true},
		file{name: "ackack.desktop", content: text("ackack.desktop")},
		file{name: "ackack.png", content: iconPNG(256, 0)},
		file{name: "install.sh", content: text("install.sh"), executable: true},
		file{name: "README.txt", content: text("readme-linux.txt")},
	), err
}

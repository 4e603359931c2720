//go:build !js

package main

func linuxFiles(b *builder, processor string) ([]file, error) {
	p := platform{"linux", processor}
	program, err := b.compile(p, ".")
	if err != nil {
		return nil, err
	}
	licences, err := b.licences(p)
	return append(licences,
		file{name: "ackack", content: program, executable: true},
		file{name: "ackack.desktop", content: text("ackack.desktop")},
		file{name: "ackack.png", content: iconPNG(256, 0)},
		file{name: "install.sh", content: text("install.sh"), executable: true},
		file{name: "README.txt", content: text("readme-linux.txt")},
	), err
}

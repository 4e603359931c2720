//go:build !js

package main

import (
	"bytes"
	"errors"
	"image"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/render/widget"
)

func windowsFiles(b *builder) ([]file, error) {
	p := platform{"windows", "amd64"}
	plain, err := b.compile(p, ".", "-H=windowsgui")
	if err != nil {
		return nil, err
	}
	resources, err := windowsResources()
	if err != nil {
		return nil, err
	}
	var program bytes.Buffer
	if err := resources.WriteToEXE(&program, bytes.NewReader(plain), winres.ForceCheckSum()); err != nil {
		return nil, err
	}
	console, err := b.compile(p, "./tools/pack/console")
	if err != nil {
		return nil, err
	}
	licences, err := b.licences(p)
	return append(licences,
		file{name: "AckAck.exe", content: program.Bytes(), executable: true},
		file{name: "ackack.com", content: console, executable: true},
		file{name: "README.txt", content: text("readme-windows.txt")},
	), err
}

// windowsResources are what Explorer shows of the program, and what it asks of the system.
func windowsResources() (*winres.ResourceSet, error) {
	var pictures []image.Image
	for _, side := range []int{16, 20, 24, 32, 40, 48, 64, 256} {
		pictures = append(pictures, widget.WindowIcon(side))
	}
	icon, err := winres.NewIconFromImages(pictures)
	if err != nil {
		return nil, err
	}
	resources := new(winres.ResourceSet)
	err = resources.SetIcon(winres.ID(1), icon)

	var info version.Info
	for key, value := range map[string]string{
		version.ProductName:      "AckAck",
		version.FileDescription:  "AckAck", // the name in the firewall's question and the task manager
		version.CompanyName:      "The AckAck authors",
		version.LegalCopyright:   "© The AckAck authors. MIT licence.",
		version.OriginalFilename: "AckAck.exe",
	} {
		err = errors.Join(err, info.Set(version.LangDefault, key, value))
	}
	info.SetFileVersion(cli.Version)
	info.SetProductVersion(cli.Version)
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{
		Compatibility: winres.Win10AndAbove, DPIAwareness: winres.DPIPerMonitorV2,
		LongPathAware: true, UseCommonControlsV6: true,
	})
	return resources, err
}

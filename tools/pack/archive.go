//go:build !js

package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tc-hib/winres"
	"github.com/tc-hib/winres/version"

	"github.com/ackack-rts/ackack/game/cli"
	"github.com/ackack-rts/ackack/render/widget"
)

// file is one in a package. A folder's name ends in a slash.
type file struct {
	name       string
	content    []byte
	executable bool
}

func (f file) mode() fs.FileMode {
	switch {
	case strings.HasSuffix(f.name, "/"):
		return fs.ModeDir | 0o755
	case f.executable:
		return 0o755
	}
	return 0o644
}

// under moves files into a folder.
func under(folder string, files []file) []file {
	files = slices.Clone(files)
	for i := range files {
		files[i].name = folder + "/" + files[i].name
	}
	return files
}

// format is a kind of archive. It holds nothing of who made it, where, or when.
type format struct {
	extension string
	write     func(out *bytes.Buffer, files []file, date time.Time) error
}

var (
	zipFormat = format{".zip", writeZip}
	tarFormat = format{".tar.gz", writeTar}
)

// pack returns an archive of the files and their folders, in the order of their names.
func (f format) pack(files []file, date time.Time) ([]byte, error) {
	all := slices.Clone(files)
	for _, each := range files {
		for dir := path.Dir(each.name); dir != "."; dir = path.Dir(dir) {
			if !slices.ContainsFunc(all, func(other file) bool { return other.name == dir+"/" }) {
				all = append(all, file{name: dir + "/"})
			}
		}
	}
	slices.SortFunc(all, func(a, b file) int { return strings.Compare(a.name, b.name) })
	var out bytes.Buffer
	err := f.write(&out, all, date.UTC())
	return out.Bytes(), err
}

func writeZip(out *bytes.Buffer, files []file, date time.Time) error {
	archive := zip.NewWriter(out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: date}
		header.SetMode(f.mode())
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.content); err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeTar(out *bytes.Buffer, files []file, date time.Time) error {
	packed := gzip.NewWriter(out)
	archive := tar.NewWriter(packed)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Size: int64(len(f.content)), Mode: int64(f.mode().Perm()), ModTime: date}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(f.content); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), packed.Close())
}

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

func webFiles(b *builder) ([]file, error) {
	licences, err := b.licences()
	return append(licences, b.site...), err
}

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

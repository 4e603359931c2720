package desync

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/ackack-rts/ackack/assets/lang"
	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
)

func files(in *Incident) ([]File, File) {
	each, all, err := in.Files()
	return must(each, err), all
}

func TestOneFileHoldsEveryReportAndIsReadableWithoutTheGame(t *testing.T) {
	in := corrupted()
	each, all := files(in)
	got := must(Read(all.Data))
	said := lang.Message(got.finding().Message())
	if len(got.Reports) != 2 || said != lang.Message(in.finding().Message()) || got.agrees() != in.agrees() {
		t.Errorf("read back, it has %d reports and says %q", len(got.Reports), said)
	}
	got = must(Read(each[1].Data))
	if len(got.Reports) != 1 || got.Reports[0].Seat != 1 || each[1].Name != "desync-00000007-tick31-seat1.zip" {
		t.Errorf("%s has %+v", each[1].Name, got)
	}
	archive := must(zip.NewReader(bytes.NewReader(all.Data), int64(len(all.Data))))
	for name, want := range map[string]string{
		"desync.txt":          `tick +31\n\nseat0/ +Ann: state \w{16}; .*go1.*\nseat1/ +Bo: `,
		"seat1/state.txt":     `^commander 0: \w{16}\n\tid = \d+\n(?s:.*)\nmind 1 \(Bo\): \w{16}\n`,
		"seat0/trace.txt":     `^tick 31\n(?s:.*)\tengineer \d+ put \d+ work into gun_turret \d+\n`,
		"seat0/checksums.txt": `\ntick 31 match=\w{16} units=.* mind1=\w{16}\n$`,
	} {
		if text := must(fs.ReadFile(archive, name)); !regexp.MustCompile(want).Match(text) {
			t.Errorf("%s does not match %s:\n%.600s", name, want, text)
		}
	}
}

func zipOf(entries ...File) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, entry := range entries {
		must(must(archive.Create(entry.Name)).Write(entry.Data))
	}
	must(0, archive.Close())
	return data.Bytes()
}

func TestAFileThatYieldsNoReportSaysWhy(t *testing.T) {
	in := corrupted()
	_, all := files(in)
	head := File{matchEntry, codec.Encode(nil, in.walkHead)}
	flipped := bytes.Clone(all.Data)
	flipped[bytes.Index(flipped, []byte("seat0/"+reportEntry))+100] ^= 1
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	must(archive.CreateRaw(&zip.FileHeader{Name: matchEntry, Method: zip.Deflate, UncompressedSize64: 1 << 40}))
	must(0, archive.Close())

	for name, c := range map[string]struct {
		data []byte
		want error
	}{
		"empty":               {nil, ErrNotReport},
		"text":                {[]byte("desync at tick 5\n"), ErrNotReport},
		"another archive":     {zipOf(File{"notes.txt", []byte("x")}), ErrNotReport},
		"another, cut":        {zipOf(File{"notes.txt", []byte("x")})[:50], ErrNotReport},
		"cut in its head":     {all.Data[:20], ErrCut},
		"cut in the middle":   {all.Data[:len(all.Data)/2], ErrCut},
		"cut by a byte":       {all.Data[:len(all.Data)-1], ErrCut},
		"a flipped bit":       {flipped, ErrDamaged},
		"no reports":          {zipOf(head), ErrDamaged},
		"in the wrong folder": {zipOf(head, File{"seat0/" + reportEntry, codec.Encode(nil, in.Reports[1].Walk)}), ErrDamaged},
		"too large":           {bomb.Bytes(), ErrDamaged},
		"newer":               {zipOf(File{matchEntry, []byte{2 * (format + 1)}}), codec.ErrVersion},
	} {
		if _, err := Read(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestReportsThatDoNotBelongTogetherSayHow(t *testing.T) {
	in := corrupted()
	for want, change := range map[string]func(*Incident){
		"different versions: version 1, and version 2": func(o *Incident) { o.Match.Version, o.Match.ID = "version 2", 9 },
		`different matches: 00000007 on "Field", and`:  func(o *Incident) { o.Match.ID = 9 },
		"at tick 31, and at tick 90":                   func(o *Incident) { o.Tick = 90 },
	} {
		m := *in.Match
		other := &Incident{Match: &m, Tick: in.Tick}
		if change(other); !strings.Contains(lang.Error(Belong(in, other)), want) {
			t.Errorf("got %v, want %q", Belong(in, other), want)
		}
	}
}

// examine does all that is done with a report from another peer.
func examine(in *Incident, data []byte) *Report {
	r := new(Report)
	if codec.Decode(data, r.Walk) != nil {
		return nil
	}
	if f, err := Compare(in.Match, in.Reports[0], r); err == nil {
		lang.Message(f.Message())
	}
	_, _ = in.Match.Agrees(r) // any answer will do, but a panic
	in.Match.stateText(r)
	in.Match.traceText(r)
	return r
}

func TestAReportFromAPeerCanNeitherCrashNorSteerATerminal(t *testing.T) {
	in, random := corrupted(), fixed.Rand(1)
	rude := *in.Reports[1]
	rude.Build = "\x1b[2Jhello\n"
	good := codec.Encode(nil, rude.Walk)
	if got := examine(in, good).Build; got != "[2Jhello" {
		t.Errorf("the build is %q", got)
	}
	for range 100 {
		bad := bytes.Clone(good)
		bad[random.Below(int32(len(bad)))] ^= 1 << random.Below(8)
		examine(in, bad)
	}
}

func FuzzReport(f *testing.F) {
	in := corrupted()
	f.Add(codec.Encode(nil, in.Reports[1].Walk))
	f.Fuzz(func(_ *testing.T, data []byte) { examine(in, data) })
}

func TestTheFilesOfARunningMatchShowNothingOfItsWorldAndStillDiff(t *testing.T) {
	in := corrupted()
	_, all := files(in.Fogged())
	archive := must(zip.NewReader(bytes.NewReader(all.Data), int64(len(all.Data))))
	for _, entry := range archive.File {
		text := string(must(fs.ReadFile(archive, entry.Name)))
		if strings.HasSuffix(entry.Name, ".txt") && strings.Contains(text, "engineer") {
			t.Errorf("%s names a unit", entry.Name)
		}
	}
	if got := lang.Message(must(Read(all.Data)).Cause()); got != lang.Message(in.Cause()) {
		t.Errorf("read back, it says %q", got)
	}
	got := lang.Message(in.Fogged().Cause())
	if !strings.Contains(got, "health") || strings.ContainsAny(got, "0123456789") {
		t.Errorf("the player is told %q", got)
	}
}

package desync

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/ackack-rts/ackack/sim/codec"
	"github.com/ackack-rts/ackack/sim/fixed"
	"github.com/ackack-rts/ackack/sim/msg"
	"github.com/ackack-rts/ackack/sim/order"
)

// A file is a zip archive, so that it can be read without the game and attached
// to a bug report as it is. It holds the match once, and a folder for each report.
const (
	summaryEntry = "desync.txt" // always the first, so that a cut file can be told from a foreign one
	matchEntry   = "match.bin"
	reportEntry  = "report.bin"

	zipSignature  = "PK\x03\x04"
	zipNameOffset = 30
)

// Limits, in bytes.
const (
	// MaxFileSize is that of a whole file.
	MaxFileSize = 512 << 20
	// maxUnpacked is that of all that is read from one.
	maxUnpacked = 256 << 20
)

// Why a file yields no reports.
const (
	ErrNotReport msg.Code = "match.report.not_report"
	ErrCut       msg.Code = "match.report.cut"
	ErrDamaged   msg.Code = "match.report.damaged"
)

// File is a name and its content.
type File struct {
	Name string
	Data []byte
}

// Fogged returns the incident as a player may have it while the match runs. Its files then have nothing
// of the world that a person can read, and its cause names no unit.
func (in *Incident) Fogged() *Incident {
	fogged := *in
	fogged.fogged = true
	return &fogged
}

// Files returns a file for each report, and one that holds them all. They take
// a while: this is where the evidence is put into words.
func (in *Incident) Files() (each []File, all File, err error) {
	name := fmt.Sprintf("desync-%08x-tick%d", in.Match.ID>>32, in.Tick)
	var folders []*zip.File
	for _, r := range in.Reports {
		folder := fmt.Sprintf("seat%d/", r.Seat)
		state, trace := []byte(withheld), []byte(withheld)
		if !in.fogged {
			state, trace = in.Match.stateText(r), in.Match.traceText(r)
		}
		data, err := (&Incident{Match: in.Match, Tick: in.Tick, Reports: []*Report{r}}).archive(nil,
			File{folder + "state.txt", state},
			File{folder + "trace.txt", trace},
			File{folder + "checksums.txt", r.historyText()},
			File{folder + reportEntry, codec.Encode(nil, r.Walk)},
		)
		if err != nil {
			return nil, File{}, err
		}
		packed, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return nil, File{}, err
		}
		each = append(each, File{fmt.Sprintf("%s-seat%d.zip", name, r.Seat), data})
		folders = append(folders, packed.File[2:]...)
	}
	data, err := in.archive(folders)
	return each, File{name + ".zip", data}, err
}

// archive holds the summary, the match, and entries that are or are not packed yet.
func (in *Incident) archive(packed []*zip.File, entries ...File) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	head := []File{{summaryEntry, in.summaryText()}, {matchEntry, codec.Encode(nil, in.walkHead)}}
	for _, entry := range append(head, entries...) {
		w, err := archive.Create(entry.Name)
		if err == nil {
			_, err = w.Write(entry.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range packed {
		if err := archive.Copy(entry); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

func (in *Incident) walkHead(w *codec.Walker) {
	w.Format(1, format)
	codec.Int(w, "tick", &in.Tick)
	in.Match.walk(w)
}

// Read takes a file apart. The incident has one report or more.
func Read(data []byte) (*Incident, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, whyNoArchive(data)
	}
	if _, err := fs.Stat(archive, matchEntry); err != nil {
		return nil, ErrNotReport
	}
	in, err := (&reader{archive, maxUnpacked}).incident()
	switch {
	case errors.Is(err, codec.ErrVersion):
		return nil, msg.Wrap(err, "match.report.newer")
	case err != nil:
		return nil, msg.Wrap(ErrDamaged, "match.report.detail", msg.Part("Detail", msg.Of(err)))
	}
	return in, nil
}

func whyNoArchive(data []byte) error {
	begins := func(offset int, text string) bool {
		return strings.HasPrefix(text, string(data[min(offset, len(data)):min(offset+len(text), len(data))]))
	}
	switch {
	case len(data) == 0:
		return msg.Wrap(ErrNotReport, "match.report.empty")
	case begins(0, zipSignature) && begins(zipNameOffset, summaryEntry):
		return ErrCut
	}
	return ErrNotReport
}

type reader struct {
	archive *zip.Reader
	budget  int64 // bytes that may still be unpacked
}

func (r *reader) incident() (*Incident, error) {
	in := &Incident{Match: new(Match)}
	if err := r.decode(matchEntry, in.walkHead); err != nil {
		return nil, err
	}
	if err := errors.Join(in.Match.Rules.Validate(), in.Match.Map.Validate()); err != nil {
		return nil, err
	}
	for seat := range order.Seat(len(in.Match.Names)) {
		report := new(Report)
		switch err := r.decode(fmt.Sprintf("seat%d/%s", seat, reportEntry), report.Walk); {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return nil, err
		case report.Seat != seat || report.Tick != in.Tick:
			return nil, fmt.Errorf("the folder of seat %d holds another report", seat)
		default:
			in.Reports = append(in.Reports, report)
		}
	}
	if len(in.Reports) == 0 {
		return nil, errors.New("it holds no player's report")
	}
	return in, nil
}

func (r *reader) decode(name string, walk func(*codec.Walker)) error {
	entry, err := r.archive.Open(name)
	if err != nil {
		return err
	}
	defer entry.Close()
	info, err := entry.Stat()
	if err != nil {
		return err
	}
	// The archive's reader refuses to yield more than the size that is stated.
	r.budget -= info.Size()
	if r.budget < 0 || info.Size() < 0 {
		return fmt.Errorf("it unpacks to more than the limit of %d MB", maxUnpacked>>20)
	}
	data, err := io.ReadAll(entry)
	if err == nil {
		err = codec.Decode(data, walk)
	}
	if err != nil && !errors.Is(err, codec.ErrVersion) {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// The texts of a file are for people. The program reads only the bytes beside them.

const withheld = "The match was still running, and this text would have shown what the fog hides.\n" +
	"\"ackack desync diff\" does not need it.\n"

func (in *Incident) summaryText() []byte {
	m := in.Match
	text := fmt.Appendf(nil, "AckAck desync report, format %d\n\n", format)
	text = fmt.Appendf(text, "match    %s\nversion  %s\ntick     %d\n\n", m.title(), m.Version, in.Tick)
	for _, r := range in.Reports {
		state := codec.Sum(codec.Encode(nil, r.State.Walk))
		text = fmt.Appendf(text, "seat%d/   %s: state %v; %s\n", r.Seat, m.Name(r.Seat), state, r.Build)
	}
	return append(text, "\n\"ackack desync diff\" names what differs.\n"...)
}

// stateText has each object under its name and checksum.
func (m *Match) stateText(r *Report) []byte {
	objects, err := m.objects(&r.State)
	if err != nil {
		return fmt.Appendln(nil, "The state cannot be read:", err)
	}
	var text []byte
	for _, o := range objects {
		var fields []byte
		for path, value := range o.fields() {
			fields = append(fields, "\t"+path+" = "+value+"\n"...)
		}
		text = fmt.Appendf(text, "%s: %v\n%s", o.name, codec.Sum(fields), fields)
	}
	return text
}

func (m *Match) traceText(r *Report) (text []byte) {
	for i, turn := range r.Turns {
		text = fmt.Appendf(text, "tick %d\n", r.Tick+fixed.Tick(i))
		for _, c := range turn.Commands {
			text = fmt.Appendf(text, "\tcommand of %s\n", describeCommand(c))
		}
		for _, line := range turn.Flow {
			text = fmt.Appendf(text, "\t%s\n", m.describe(line))
		}
	}
	return text
}

func (r *Report) historyText() (text []byte) {
	for _, sums := range r.History {
		text = fmt.Appendf(text, "tick %d", sums.Tick)
		for _, section := range sums.Sections {
			text = fmt.Appendf(text, " %s=%v", section.Name, section.Sum)
		}
		text = append(text, '\n')
	}
	return text
}

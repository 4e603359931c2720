// Package lang is the catalogue: every sentence that a player reads, under its code.
//
// An entry is a whole sentence with named placeholders, and has a form for each
// plural where it counts something. Code never joins pieces of a sentence, since
// other languages order them differently.
package lang

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"github.com/ackack-rts/ackack/sim/msg"
)

//go:embed en.toml
var catalogue []byte

var english = sync.OnceValue(func() *i18n.Localizer {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	bundle.MustParseMessageFileBytes(catalogue, "en.toml")
	return i18n.NewLocalizer(bundle)
})

// maxRecent bounds the sentences that are kept. A screen shows a few hundred at most.
const maxRecent = 4096

// recent keeps sentences, because the interface asks for the same ones in every frame.
var recent = struct {
	sync.Mutex
	key       []byte
	sentences map[string]string
}{sentences: map[string]string{}}

// Text returns the sentence of a code, with its placeholders filled.
func Text(code msg.Code, args ...msg.Arg) string { return Message(msg.New(code, args...)) }

// Error returns what an error says to a player, and "" for nil.
func Error(err error) string { return Message(msg.Of(err)) }

// Message returns the sentence of a message, and "" for the zero message.
func Message(m msg.Message) string {
	recent.Lock()
	defer recent.Unlock()
	recent.key = m.Append(recent.key[:0])
	sentence, ok := recent.sentences[string(recent.key)]
	if !ok {
		if len(recent.sentences) == maxRecent {
			clear(recent.sentences)
		}
		sentence = render(m)
		recent.sentences[string(recent.key)] = sentence
	}
	return sentence
}

func render(m msg.Message) string {
	if m.IsZero() {
		return ""
	}
	// Copies, so that the caller's arguments can stay on its stack.
	config := i18n.LocalizeConfig{MessageID: strings.Clone(string(m.Code))}
	values := map[string]word{}
	for _, arg := range m.Args {
		values[strings.Clone(arg.Name)] = word(strings.Clone(value(arg, m.Code == msg.Several)))
		if arg.Name == "Count" {
			config.PluralCount = arg.Number
		}
	}
	config.TemplateData = values
	sentence, err := english().Localize(&config)
	if sentence == "" && err != nil {
		// Only another version of the game sends a code that this one lacks.
		return string(m.Append(nil))
	}
	return sentence
}

// List returns texts as a label, as in "Ann, Bo, Cy".
func List(texts []string) string { return Text(msg.Verbatim, msg.List("Text", texts)) }

// word is an argument's value. An entry may write it as {{.Name.Lower}}, where its language wants that.
type word string

// Lower returns the word in lower case.
func (w word) Lower() string { return strings.ToLower(string(w)) }

// InSentence lowers the word's first letter, unless it starts with an abbreviation.
func (w word) InSentence() word {
	first, size := utf8.DecodeRuneInString(string(w))
	if second, _ := utf8.DecodeRuneInString(string(w[size:])); unicode.ToUpper(second) == second {
		return w
	}
	return word(unicode.ToLower(first)) + w[size:]
}

func value(arg msg.Arg, asLines bool) string {
	switch {
	case arg.Kind == msg.KindText:
		return arg.Text
	case arg.Kind == msg.KindNumber:
		return strconv.FormatInt(arg.Number, 10)
	case asLines:
		return list(arg.Messages, "common.list_lines", "common.list_lines")
	case arg.Kind == msg.KindList:
		return list(arg.Messages, "common.list_comma", "common.list_comma")
	}
	return list(arg.Messages, "common.list_comma", "common.list_and")
}

// list joins parts two at a time, as Unicode's list patterns do.
func list(parts []msg.Message, middle, end msg.Code) string {
	if len(parts) == 0 {
		return ""
	}
	joined := render(parts[0])
	for i, part := range parts[1:] {
		pattern := middle
		if i == len(parts)-2 {
			pattern = end
		}
		joined = render(msg.New(pattern, msg.Text("Rest", joined), msg.Text("Last", render(part))))
	}
	return joined
}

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
	values := map[string]string{}
	for _, arg := range m.Args {
		values[strings.Clone(arg.Name)] = strings.Clone(value(arg))
		if arg.Name == "Count" {
			config.PluralCount = arg.Number
		}
	}
	config.TemplateData = values
	sentence, _ := english().Localize(&config)
	if sentence == "" {
		// Only another version of the game sends a code that this one lacks.
		return string(m.Append(nil))
	}
	return sentence
}

// Names returns an argument that lists texts, as in "Ann, Bo and Cy".
func Names(name string, texts ...string) msg.Arg {
	parts := make([]msg.Message, len(texts))
	for i, text := range texts {
		parts[i] = msg.Literal(text)
	}
	return msg.Part(name, parts...)
}

func value(arg msg.Arg) string {
	switch {
	case arg.Kind == msg.KindText:
		return arg.Text
	case arg.Kind == msg.KindNumber:
		return strconv.FormatInt(arg.Number, 10)
	case arg.Name == "Errors":
		return list(arg.Messages, "common.list_lines", "common.list_lines")
	case arg.Name == "Choices":
		return list(arg.Messages, "common.list_comma", "common.list_or")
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

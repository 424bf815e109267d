// Package i18n holds every text that people read, in Japanese and in English.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"tasuki/db"
)

//go:embed locales/*.toml
var locales embed.FS

// Printer gives the texts of one language.
type Printer struct {
	Language  db.Language
	texts     map[db.MessageKey]string // a page looks up hundreds, so they are resolved once
	localizer *goi18n.Localizer
}

var printers = map[db.Language]func() *Printer{
	db.Japanese: sync.OnceValue(func() *Printer { return load(db.Japanese) }),
	db.English:  sync.OnceValue(func() *Printer { return load(db.English) }),
}

// load panics on a broken file. The files are embedded, so the tests would have caught one.
func load(lang db.Language) *Printer {
	bundle := goi18n.NewBundle(language.MustParse(string(lang)))
	p := &Printer{lang, map[db.MessageKey]string{}, goi18n.NewLocalizer(bundle)}
	names, _ := fs.Glob(locales, "locales/*."+string(lang)+".toml") // the pattern is well formed
	for _, name := range names {
		content, _ := locales.ReadFile(name) // Glob has just found it
		file, err := goi18n.ParseMessageFileBytes(content, name, map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic(err)
		}
		for _, message := range file.Messages {
			p.texts[db.MessageKey(message.ID)] = message.Other
			if message.One != "" { // the bundle takes a kilobyte for each text, so it holds only those with a singular
				bundle.MustAddMessages(file.Tag, message)
			}
		}
	}
	return p
}

// For gives a language's printer. No language means Japanese.
func For(lang db.Language) *Printer {
	if lang == "" {
		lang = db.Japanese
	}
	return printers[lang]()
}

var matcher = language.NewMatcher([]language.Tag{language.Japanese, language.English})

// Choose gives the printer for a person's setting or, without one, for their browser's Accept-Language.
func Choose(setting db.Language, accepted string) *Printer {
	if setting != "" || accepted == "" || len(accepted) > 1 && accepted[:2] == string(db.Japanese) {
		return For(setting)
	}
	_, index := language.MatchStrings(matcher, accepted)
	return For(db.Languages[index])
}

// T gives a text, with its %s verbs filled in.
func (p *Printer) T(key db.MessageKey, args ...string) string {
	text, known := p.texts[key]
	if !known {
		return string(key)
	}
	if len(args) == 0 {
		return text
	}
	if before, after, found := strings.Cut(text, "%s"); found && len(args) == 1 {
		return before + args[0] + after // the usual case, many times on a page
	}
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return fmt.Sprintf(text, values...)
}

// Label gives a text that has no verbs.
func (p *Printer) Label(key db.MessageKey) string { return p.T(key) }

// N gives a text about a count, in the right plural.
func (p *Printer) N(key db.MessageKey, count int) string {
	text, err := p.localizer.Localize(&goi18n.LocalizeConfig{MessageID: string(key), PluralCount: count})
	if err != nil { // it has no singular
		return p.T(key, db.Decimal(count))
	}
	return fmt.Sprintf(text, db.Decimal(count))
}

// Name gives the label of an enumeration's member, such as Name("status", db.StatusDone).
func Name[T ~string](p *Printer, enumeration string, member T) string {
	return p.T(db.MessageKey(enumeration + "." + string(member)))
}

// Say gives a message's text.
func (p *Printer) Say(m db.Message) string {
	if m.Subject != "" {
		return p.T(m.Key, append([]string{p.T(m.Subject)}, m.Args...)...)
	}
	return p.T(m.Key, m.Args...)
}

// Explain gives the text of the refusals in an error.
// For any other error refusal is false, and the text says no more than that something failed.
func (p *Printer) Explain(err error) (text string, refusal bool) {
	var texts []string
	for _, known := range db.Refusals(err) {
		text := p.Say(known.Message)
		if known.Label != "" {
			text = p.T("error.at", known.Label, text)
		}
		texts = append(texts, text)
	}
	if len(texts) == 0 {
		return p.T("error.internal"), false
	}
	return strings.Join(texts, " "), true
}

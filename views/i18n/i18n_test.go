package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tasuki/db"
)

func TestBothLanguagesHaveTheSameTextsAndArguments(t *testing.T) {
	japanese, english := For(db.Japanese).texts, For(db.English).texts
	verbs := regexp.MustCompile(`%(\[\d\])?s`)
	for key, text := range japanese {
		if other, ok := english[key]; !ok || len(verbs.FindAllString(text, -1)) != len(verbs.FindAllString(other, -1)) {
			t.Errorf("%s: %q and %q", key, text, other)
		}
	}
	if len(japanese) != len(english) {
		t.Errorf("%d texts in Japanese, %d in English", len(japanese), len(english))
	}
}

func TestEveryKeyHasATextAndEveryTextIsUsed(t *testing.T) {
	texts, groups := For(db.Japanese).texts, map[string]bool{}
	for key := range texts {
		groups[strings.Split(string(key), ".")[0]] = true
	}
	unused, literal := maps.Clone(texts), regexp.MustCompile(`"(([a-z]+)\.[a-z_.0-9]*[a-z0-9])"`)
	// An enumeration's labels are looked up by its members, which another test goes through.
	byMember := []string{
		"status", "priority", "event", "cadence", "chat", "security", "channel",
		"job", "language", "theme", "start", "audit", "field", "verb", "sheet", "kind", "sample", "trying",
	}
	for _, folder := range []string{"../../db", "../../handlers", "../../views", "../../cmd/tasuki"} {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "test.go") {
				return err
			}
			source, err := os.ReadFile(path)
			for _, match := range literal.FindAllStringSubmatch(string(source), -1) {
				_, known := texts[db.MessageKey(match[1])]
				isFileName := slices.Contains([]string{".templ", ".xml"}, filepath.Ext(match[1]))
				if groups[match[2]] && !known && !isFileName {
					t.Errorf("%s: %s has no text", entry.Name(), match[1])
				}
				delete(unused, db.MessageKey(match[1]))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for key := range unused {
		if !slices.Contains(byMember, strings.Split(string(key), ".")[0]) {
			t.Errorf("%s is not used", key)
		}
	}
}

func TestLanguageFollowsTheSettingAndThenTheBrowser(t *testing.T) {
	for _, c := range []struct {
		setting, want db.Language
		accepted      string
	}{
		{"", db.Japanese, ""}, {"", db.Japanese, "ja,en;q=0.8"}, {"", db.English, "en-GB,ja;q=0.5"},
		{"", db.English, "fr,en;q=0.7"}, {"", db.Japanese, "fr"}, {db.English, db.English, "ja"},
	} {
		if got := Choose(c.setting, c.accepted).Language; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
	one, two := For(db.English).N("table.count", 1), For(db.English).N("table.count", 2)
	if one != "1 task" || two != "2 tasks" {
		t.Errorf("plurals: %q, %q", one, two)
	}
}

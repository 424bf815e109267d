package i18n_test

import (
	"regexp"
	"strings"
	"testing"

	"tasuki/db"
	"tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/views/i18n"
)

func texts[T ~string](members []T) (all []string) {
	for _, member := range members {
		all = append(all, string(member))
	}
	return all
}

func TestEnumerationsAgreeWithTheSchemaAndBothLanguages(t *testing.T) {
	o := dbtest.New(t)
	var fields []string
	for _, field := range tasks.AllFields() {
		fields = append(fields, string(field.Name))
	}
	for _, e := range []struct {
		column, label string
		members       []string
	}{
		{"tasks.status", "status", texts(db.Statuses)},
		{"tasks.priority", "priority", texts(db.Priorities)},
		{"events.kind", "event", texts(db.EventKinds)},
		{"notices.kind", "", texts(db.NoticeKinds)},
		{"ratings.rating", "", texts(db.Ratings[:2])},
		{"recurrences.cadence", "cadence", texts(db.Cadences)},
		{"departments.chat_service", "chat", texts(db.ChatServices)},
		{"office.mail_security", "security", texts(db.MailSecurities)},
		{"outbox.channel", "channel", texts(db.Channels)},
		{"people.language", "language", texts(db.Languages)},
		{"people.theme", "theme", texts(db.Themes)},
		{"people.start_page", "start", texts(db.StartPages)},
		{"passwords.sample_role", "sample", texts(db.SampleRoles)},
		{"tokens.kind", "", texts(db.TokenKinds)},
		{"audit.action", "audit", texts(db.AuditActions)},
		{"", "field", fields},
		{"", "trying", texts(db.SampleRoles)},
		{"", "kind", texts(db.QuestionKinds)},
		{"", "verb", texts(tasks.Verbs)},
	} {
		if table, column, stored := strings.Cut(e.column, "."); stored {
			schema := dbtest.Get(db.One[string](o.DB.Read(o.Ctx), `SELECT sql FROM sqlite_schema WHERE name = ?`, table)).Must(t)
			constraint := regexp.MustCompile(`CONSTRAINT known_` + column + ` CHECK \(` + column + ` IN \(([^)]*)\)`)
			check := constraint.FindStringSubmatch(schema)[1]
			dbtest.Equal(t, regexp.MustCompile(`\w+`).FindAllString(check, -1), e.members)
		}
		for _, language := range db.Languages {
			for _, member := range e.members {
				if e.label != "" && i18n.Name(i18n.For(language), e.label, member) == e.label+"."+member {
					t.Errorf("%s.%s has no text in %s", e.label, member, language)
				}
			}
		}
	}
}

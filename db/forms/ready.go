package forms

import (
	"regexp"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/org"
)

// Ready names a ready-made form, from which a lead can start.
type Ready string

// The ready-made forms.
const (
	ReadyCards       Ready = "cards"
	ReadyPurchase    Ready = "purchase"
	ReadyNewHire     Ready = "hire"
	ReadyLeaver      Ready = "leaver"
	ReadyAccount     Ready = "account"
	ReadyCertificate Ready = "certificate"
)

// ReadyForms lists them in the order in which they are offered.
var ReadyForms = []Ready{ReadyCards, ReadyPurchase, ReadyNewHire, ReadyLeaver, ReadyAccount, ReadyCertificate}

// Form words the form in a language, for a department to publish. A step has no department where the office has
// none, or several, whose name suits it.
func (r Ready) Form(dir *org.Directory, owner db.DepartmentID, language db.Language) Form {
	w := wording{
		english: language == db.English,
		owner:   owner, systems: onlyNamed(dir, systemsNames), accounts: onlyNamed(dir, accountsNames),
	}
	form := map[Ready]func() Form{
		ReadyCards: w.cards, ReadyPurchase: w.purchase, ReadyNewHire: w.newHire,
		ReadyLeaver: w.leaver, ReadyAccount: w.account, ReadyCertificate: w.certificate,
	}[r]()
	form.Department = owner
	return form
}

var (
	systemsNames  = regexp.MustCompile(`情報システム|情シス|^システム[部課室]|\bIC?T\b|ＩＴ|(?i)information (systems|technology)`)
	accountsNames = regexp.MustCompile(`経理|会計|(?i)\baccount(ing|s)\b`)
)

func onlyNamed(dir *org.Directory, names *regexp.Regexp) db.DepartmentID {
	found := slices.DeleteFunc(slices.Clone(dir.OpenDepartments()), func(d *org.Department) bool {
		return !names.MatchString(d.Name)
	})
	if len(found) != 1 {
		return 0
	}
	return found[0].ID
}

// wording is what the ready-made forms vary by. Their texts become the department's own, so they are not translations.
type wording struct {
	english                  bool
	owner, systems, accounts db.DepartmentID
}

func (w wording) say(japanese, english string) string {
	if w.english {
		return english
	}
	return japanese
}

func (w wording) ask(key Key, kind db.Kind, japanese, english string) Question {
	return Question{Key: key, Kind: kind, Label: w.say(japanese, english)}
}

// choose takes the label and then the choices, with a slash between each two.
func (w wording) choose(key Key, kind db.Kind, japanese, english string) Question {
	parts := strings.Split(w.say(japanese, english), "/")
	return Question{Key: key, Kind: kind, Label: parts[0], Choices: parts[1:]}
}

func (q Question) required() Question {
	q.Required = true
	return q
}

func (q Question) receivers() Question {
	q.Receiver = true
	return q
}

func (q Question) in(unit string) Question {
	q.Unit = unit
	return q
}

func (q Question) hinting(hint string) Question {
	q.Hint = hint
	return q
}

func (q Question) onlyIf(when Condition) Question {
	q.When = when
	return q
}

// is makes the condition that one of the question's choices, counted from zero, has been made.
func (q Question) is(choice int) Condition { return Condition{Question: q.Key, Is: q.Choices[choice]} }

package ui

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"

	"github.com/a-h/templ"
)

// SubmissionField is the name under which a form sends the key that makes it safe to send again.
const SubmissionField = "submission"

const originalPrefix = "was_"

// Original is the name under which a form carries a field's value from before the edit.
func Original(name string) string { return originalPrefix + name }

// filling is the form that is being rendered.
type filling struct {
	refused bool // it is the one that was turned down
	fields  []shownField
	wanting map[string]string // what its fields lack from the start
}

// shownField is a field of that form, with its value as it is now stored.
type shownField struct {
	Field
	options []Option
}

// spell gives a value of the field as the reader knows it.
func (f shownField) spell(value string) string {
	for _, option := range f.options {
		if option.Value == value {
			return option.Label
		}
	}
	return Choose(value == "", "—", value)
}

// A difference is what somebody else has made of a field since the reader's form was shown.
type difference struct{ label, from, to string }

func (v *View) wasRefused(action string) bool {
	path, _, _ := strings.Cut(action, "?")
	return path == v.Refused.Action
}

func (v *View) submissionKey() string {
	if v.submission == "" {
		v.submission = rand.Text()
	}
	return v.submission
}

// Within renders its children as the fields of the form with an action, so that they show what
// was typed if that form was refused.
func Within(v *View, action string) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		v.form = filling{refused: v.wasRefused(action)}
		defer func() { v.form = filling{} }()
		return templ.GetChildren(ctx).Render(templ.ClearChildren(ctx), w)
	})
}

// AsGiven renders fields with the values that they are given, and without originals, whatever form they are in.
func AsGiven(v *View) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		form, typed := v.form, v.Refused.Input
		v.Refused.Input = nil
		defer func() { v.form, v.Refused.Input = form, typed }()
		return templ.GetChildren(ctx).Render(templ.ClearChildren(ctx), w)
	})
}

// Typed is what the reader changed a field of a refused form to, or else the field's usual value.
func (v *View) Typed(name, usual string) string {
	if !v.form.refused {
		return usual
	}
	typed, sent := v.Refused.value(name)
	original, carried := v.Refused.value(Original(name))
	if !sent || carried && typed == original {
		return usual
	}
	return typed
}

// show is Typed for a field whose original the form can carry.
func (v *View) show(f Field, options ...Option) string {
	v.form.fields = append(v.form.fields, shownField{f, options})
	return v.Typed(f.Name, f.Value)
}

// withOriginals renders fields together with their original values. If they come back refused, it
// shows above them what somebody else has changed meanwhile.
func withOriginals(v *View) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) error {
		children := templ.GetChildren(ctx)
		ctx = templ.ClearChildren(ctx)
		var fields bytes.Buffer
		if err := children.Render(ctx, &fields); err != nil {
			return err
		}
		return templ.Join(theirChanges(v, v.differences()), templ.Raw(fields.String()), originals(v)).Render(ctx, w)
	})
}

func (v *View) differences() (list []difference) {
	for _, f := range v.form.fields {
		original, carried := v.Refused.value(Original(f.Name))
		if v.form.refused && carried && original != f.Value {
			list = append(list, difference{f.Label, f.spell(original), f.spell(f.Value)})
		}
	}
	return list
}

// value is the last that was sent under a name, with line breaks as they are stored.
func (r Refused) value(name string) (value string, sent bool) {
	values := r.Input[name]
	if len(values) == 0 {
		return "", false
	}
	return strings.ReplaceAll(values[len(values)-1], "\r\n", "\n"), true
}

// CarriesOriginals reports whether the form can be shown again with what others have changed.
func (r Refused) CarriesOriginals() bool {
	for name := range r.Input {
		if strings.HasPrefix(name, originalPrefix) {
			return true
		}
	}
	return false
}

// Problem is the toast that tells of an error, with what it says at each field.
func (v *View) Problem(err error) Toast {
	text, _ := v.Explain(err)
	toast := Toast{Text: text, Problem: true, At: map[string]string{}}
	for _, refusal := range db.Refusals(err) {
		if field := cmp.Or(string(refusal.Field), string(refusal.Subject)); field != "" {
			toast.At[field] = v.Say(refusal.Message)
		}
	}
	return toast
}

// Wanting has the fields that follow in this form show an error's refusals, though nothing has been sent.
func (v *View) Wanting(err error) { v.form.wanting = v.Problem(err).At }

// showAll is show for boxes that share a name. Their value is those that are ticked, a line each.
func (v *View) showAll(f Field) []string {
	v.form.fields = append(v.form.fields, shownField{Field: f})
	ticked, sent := v.Refused.Input[f.Name]
	typed := forms.JoinChoices(forms.SplitChoices(forms.JoinChoices(ticked)))
	original, carried := v.Refused.value(Original(f.Name))
	if !v.form.refused || !sent || carried && typed == original {
		return forms.SplitChoices(f.Value)
	}
	return ticked
}

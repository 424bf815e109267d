package respond

import (
	"net/url"

	"github.com/a-h/templ"

	"tasuki/db"
	"tasuki/db/tasks"
	"tasuki/views/ui"
)

// Confirmed reports whether the form was sent in answer to a question about it.
func (x *Exchange) Confirmed() bool {
	confirmed, _ := tasks.ReadSwitch(x.Field(ui.ConfirmedField)) // anything unclear confirms nothing
	return confirmed
}

// Confirm refuses a form that has not been confirmed, with a text that says what would be lost.
// It is for what cannot be undone.
func (x *Exchange) Confirm(key db.MessageKey, args ...string) error {
	if x.Confirmed() {
		return nil
	}
	return db.Unconfirmed(key, args...)
}

// Sent is the form as it was sent, for sending again.
func (x *Exchange) Sent() ui.Sent {
	input := url.Values{}
	for name, values := range x.R.PostForm {
		if !x.files.Has(name) {
			input[name] = values
		}
	}
	if key := x.Field(ui.SubmissionField); key != "" { // an upload reads it apart from its fields
		input.Set(ui.SubmissionField, key)
	}
	return ui.Sent{Action: x.R.URL.RequestURI(), Input: input, Files: x.files}
}

// ask shows a question, with a button that sends the same form again as confirmed.
func (x *Exchange) ask(question string) error {
	x.Toast = ui.Toast{}
	if x.Fragment {
		return x.Render(ui.Ask(x.View, question, x.Sent()))
	}
	return x.Page(ui.Question(x.View, question, x.Sent(), x.Back("/home")))
}

// Instead answers a form with another page in place of the one that it was on.
func (x *Exchange) Instead(page templ.Component) error {
	if x.Fragment {
		return x.Update(ui.Main(page))
	}
	return x.Page(page)
}

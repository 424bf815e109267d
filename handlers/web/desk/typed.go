package desk

import (
	"errors"
	"io"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/views/ui"
)

// sentFields reads the fields of a task that a form sent, its answers too, under their own names or another's.
func sentFields(x *respond.Exchange, nameOf func(string) string) tasks.Fields {
	fields, editable := tasks.Fields{}, tasks.Editable()
	for sent, values := range x.R.Form {
		name, found := strings.CutPrefix(sent, nameOf(""))
		_, isAnswer := forms.KeyOf(db.Field(name))
		value := values[len(values)-1]
		if isAnswer && len(values) > 1 { // boxes that share a name, after their blank
			value = forms.JoinChoices(slices.DeleteFunc(slices.Clone(values), func(box string) bool { return box == "" }))
		}
		if found && (isAnswer || slices.Contains(editable, db.Field(name))) {
			fields[db.Field(name)] = strings.ReplaceAll(value, "\r\n", "\n")
		}
	}
	return fields
}

func ownName(name string) string { return name }

// typedFields reads the fields that a form changes, and the original values that it carries beside them.
// A field that still has its original value does not count as changed.
func typedFields(x *respond.Exchange) (changed, originals tasks.Fields) {
	changed, originals = sentFields(x, ownName), sentFields(x, ui.Original)
	for name, original := range originals {
		if changed[name] == original {
			delete(changed, name)
		}
	}
	return changed, originals
}

// withFiles reads a form of an upload route, and runs what stores it with its files. Those that it leaves are deleted.
// One that is too large is named in the toast, and does not hold up the rest, unless it was to be an answer.
func withFiles(x *respond.Exchange, store *tasks.Store, use func([]tasks.Attachment) error) error {
	return receiveFiles(x, store, func(files []tasks.Attachment, tooLarge leftOut) error {
		if err := tooLarge.refusal(x); err != nil {
			x.Toast = x.Problem(err)
		}
		return use(files)
	})
}

// receiveFiles is withFiles for a form that decides for itself what a file that is too large means.
func receiveFiles(x *respond.Exchange, store *tasks.Store, use func([]tasks.Attachment, leftOut) error) error {
	var files []tasks.Attachment
	var tooLarge, unanswered leftOut
	defer func() { store.DiscardUnused(x.R.Context(), files) }()
	err := x.ReadFormWithFiles(func(field, name string, content io.Reader) error {
		if len(files) == db.MaxAttachments {
			return tasks.ErrTooManyFiles
		}
		file, err := store.Receive(sniff(name, content))
		key, isAnswer := strings.CutPrefix(field, ui.FilePrefix)
		if isAnswer {
			file.Answers = forms.Key(key)
		}
		switch {
		case err == nil:
			files = append(files, file)
			return nil
		case isAnswer:
			return unanswered.take(db.AtField(file.Answers.Field(), "", err))
		}
		return tooLarge.take(err)
	})
	if err := errors.Join(err, errors.Join(unanswered...)); err != nil {
		return err
	}
	return use(files, tooLarge)
}

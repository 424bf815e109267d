package handlers_test

import (
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/handlers/apptest"
)

func TestTheBuildersPreviewDoesNotTakeTheFocus(t *testing.T) {
	s := apptest.New(t)
	form := s.SaveForm(t, Purchase())
	page := s.Browser(t, GALead).Get("/forms/" + db.Decimal(form.ID) + "/edit")
	inputs := page.Find(`(<input[^>]*name="answer\.supplier"[^>]*>)`)
	Equal(t, len(inputs), 1)
	Equal(t, strings.Contains(inputs[0], "autofocus"), false)
}

package desk

import (
	"cmp"
	"errors"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/lists"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/handlers/respond"
	"tasuki/handlers/sheet"
	"tasuki/handlers/web/sheets"
	"tasuki/views/deskpage"
	"tasuki/views/formpage"
	"tasuki/views/link"
	"tasuki/views/sketch"
	"tasuki/views/ui"
)

// Collections answers for those who send a collection and follow its tally.
type Collections struct {
	Routines *routines.Store
	Lists    *lists.Store
	Tasks    *tasks.Store
}

func (h *Collections) collection(x *respond.Exchange) (*lists.Collection, error) {
	return h.Lists.Collection(x.Context(), x.Directory, x.By, taskID(x))
}

// New shows the form that sends a collection. It starts with one blank question.
func (h *Collections) New(x *respond.Exchange) error {
	questions := sketch.OfQuestions(forms.Questions{{Key: "first", Kind: db.KindLine}})
	return x.Page(deskpage.NewCollection(x.View, x.Person.Home, questions))
}

// Redraw shows that form as it was sent.
func (h *Collections) Redraw(x *respond.Exchange) error {
	questions, err := sketch.Read(x.R.PostForm)
	if err != nil {
		return err
	}
	if x.Fragment {
		return x.Update(ui.Update(formpage.QuestionsID, formpage.Questions(x.View, questions)))
	}
	x.Refused = ui.Refused{Action: x.R.URL.Path, Input: x.R.PostForm}
	return x.Page(deskpage.NewCollection(x.View, x.Person.Home, questions))
}

// Send sends a collection, or else draws its questions again as was wished. It goes with all its files or not at all,
// since its recipients may answer at once.
func (h *Collections) Send(x *respond.Exchange) error {
	return receiveFiles(x, h.Tasks, func(files []tasks.Attachment, tooLarge leftOut) error {
		switch {
		case x.Field(sketch.WishField) != "":
			return h.Redraw(x)
		case len(tooLarge) > 0:
			return errors.Join(tooLarge...)
		}
		return h.send(x, files)
	})
}

func (h *Collections) send(x *respond.Exchange, handouts []tasks.Attachment) error {
	read := x.Read()
	c := routines.Collection{
		Department: cmp.Or(read.Department("from"), x.Person.Home), Confidential: read.Switch("confidential"),
		Title: x.Field("title"), Body: x.Field("body"), WantedBy: x.Field("wanted_by"), Handouts: handouts,
	}
	questions, questionsErr := sketch.Read(x.R.PostForm)
	to, toErr := chosenRecipients(x, c.Department)
	if err := cmp.Or(read.Err, questionsErr, toErr); err != nil {
		return err
	}
	c.Questions, c.Recipients = questions.Questions(), to
	id, err := h.Routines.Collect(x.Context(), x.By, c, consentOf(x))
	if err != nil {
		return err
	}
	return x.Done(link.Collection(id), "collection.sent")
}

// Tally shows who has answered, and what.
func (h *Collections) Tally(x *respond.Exchange) error {
	c, err := h.collection(x)
	if err != nil {
		return err
	}
	rows, page, err := h.Lists.Responses(x.Context(), c, x.PageNumber())
	if err != nil {
		return err
	}
	return x.Page(deskpage.Tally(x.View, c, rows, page))
}

// Export gives the tally's rows as a sheet.
func (h *Collections) Export(x *respond.Exchange) error {
	c, err := h.collection(x)
	if err != nil {
		return err
	}
	responses, err := h.Lists.AllResponses(x.Context(), c)
	format, formatErr := sheets.StartExport(x, c.Number)
	if err := cmp.Or(err, formatErr); err != nil {
		return err
	}
	headings := []string{
		x.T("tally.recipient"), x.T("tally.home"), x.T("tally.standing"), x.T("tally.answerer"), x.T("tally.answered_on"),
	}
	rows := func(yield func(sheet.AnswerRow, error) bool) {
		if c.Hidden() > 0 { // first, where whoever sums a column will see it
			cells := make([]string, len(headings))
			cells[0] = deskpage.Withheld(x.View, c)
			if !yield(sheet.AnswerRow{Cells: cells}, nil) {
				return
			}
		}
		for _, r := range responses {
			department := cmp.Or(x.Directory.Person(r.Recipient.Person()).Home, r.Department)
			cells := []string{
				deskpage.RecipientName(x.View, r.Recipient), x.DepartmentName(department), x.T(deskpage.Standing(&r).Label),
				x.Name(r.Answerer), x.DateOf(r.AnsweredAt).String(),
			}
			if !yield(sheet.AnswerRow{Cells: cells, Answers: r.Answers}, nil) {
				return
			}
		}
	}
	return respond.Abort(sheet.WriteAnswers(x.W, format, x.Directory, headings, c.Questions, rows))
}

// Remind nudges all who have yet to answer.
func (h *Collections) Remind(x *respond.Exchange) error {
	reminded, err := h.Routines.Remind(x.Context(), x.By, taskID(x))
	if err != nil {
		return err
	}
	x.Tell("tally.reminded", db.Decimal(reminded))
	return backToTally(x)
}

// HandOut gives an upload's files to a collection's recipients.
func (h *Collections) HandOut(x *respond.Exchange) error {
	if err := attachAll(x, h.Tasks, true); err != nil {
		return err
	}
	return backToTally(x)
}

// Close ends a collection.
func (h *Collections) Close(x *respond.Exchange) error {
	if err := h.Routines.Close(x.Context(), x.By, taskID(x), x.Confirmed()); err != nil {
		return err
	}
	return x.Done(link.Collection(taskID(x)), "tally.closed")
}

// backToTally leaves a tally that is open to reload by its signal.
func backToTally(x *respond.Exchange) error {
	if x.Fragment {
		return x.Update()
	}
	return x.Redirect(link.Collection(taskID(x)))
}

func consentOf(x *respond.Exchange) tasks.Consent {
	return ui.Choose(x.Confirmed(), tasks.Confirmed, tasks.Unasked)
}

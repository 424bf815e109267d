package handlers_test

import (
	"net/http"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/org"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/views/link"
)

func TestRequestsBetweenMergedDepartmentsStayRequests(t *testing.T) {
	t.Parallel()
	for _, closing := range [][2]db.DepartmentID{{Sales, GA}, {GA, Sales}} {
		s := apptest.New(t)
		finished, waiting := s.Ask(t, Seller, GA, "名刺"), s.Ask(t, Seller, GA, "椅子")
		draft := s.Draft(t, Seller, GA, "机")
		s.Add(t, Seller, "自分の仕事")
		s.Do(t, Clerk, finished, tasks.Finish)
		OK(t, s.CloseDepartment(closing[0], closing[1]))

		s.Do(t, Seller, draft, tasks.Submit)
		for _, id := range []db.TaskID{waiting, draft} {
			OK(t, s.Try(Clerk, id, tasks.Step{Verb: tasks.SendBack, Reason: "型番は？"}))
		}
		asked := s.Browser(t, Seller).Get("/asked").Values("data-task")
		Equal(t, asked, []string{db.Decimal(draft), db.Decimal(waiting), db.Decimal(finished)})
	}
}

func TestWhatIsStillAddressedToAClosedDepartmentIsAsConfidentialAsBefore(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	sales := *s.Dir().Department(Sales)
	sales.Confidential = true
	OK(t, s.Org.ConfigureDepartment(s.Ctx, s.As(SalesLead), sales))
	form := s.SaveForm(t, NewHire())
	OK(t, s.CloseDepartment(Sales, GA))

	program := s.Program(t, Engineer)
	for body, want := range map[string]bool{
		`{"to": "SALES", "title": "相談"}`:                        true,
		`{"to": "SALES", "title": "相談", "confidential": false}`: false,
		`{"to": "GA", "title": "相談"}`:                           false,
	} {
		Equal(t, callAPI(t, program, "POST /requests", body, http.StatusCreated)["confidential"], any(want))
	}

	hire := s.Fill(t, Engineer, form.ID, "name", "松本")
	s.Do(t, Engineer, hire, tasks.Submit)
	OK(t, s.Try(GALead, hire, tasks.Step{Verb: tasks.Accept, Confirmed: true}))
	desk, cards := s.Task(t, GALead, hire+1), s.Task(t, GALead, hire+2)
	Equal(t, []bool{desk.Confidential, cards.Confidential}, []bool{false, true})
}

func TestADraftFollowsItsAuthorToTheirNewBoard(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	left := s.Draft(t, Seller, GA, "名刺")
	OK(t, s.Transfer(Seller, org.Post{Department: IT}, org.Post{Department: HR}))
	seller := s.Browser(t, Seller)
	Equal(t, seller.Get("/boards/IT").Values("data-task"), []string{db.Decimal(left)})
	Equal(t, len(seller.Get("/boards/HR").Values("data-task")), 0)
}

func TestATaskClosesToAPageThatItsReaderMaySee(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	closesTo := func(reader db.PersonID, id db.TaskID) []string {
		return s.Browser(t, reader).Get(link.Task(id)).Find(`data-close href="([^"]+)"`)
	}
	request := s.Ask(t, Seller, GA, "名刺")
	Equal(t, closesTo(Clerk, request), []string{"/boards/GA"})
	Equal(t, closesTo(Seller, request), []string{"/boards/SALES"})
	OK(t, s.Transfer(Seller, org.Post{Department: IT}))
	Equal(t, closesTo(Seller, request), []string{"/home"})
	personal := s.CopyFor(t, s.Collect(t, Stocktake(ToPeople(Engineer))), access.Person(Engineer))
	Equal(t, closesTo(Engineer, personal), []string{"/home"})
}

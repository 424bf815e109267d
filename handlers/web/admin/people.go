package admin

import (
	"net/http"
	"strings"

	"tasuki/db"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/handlers/respond"
	"tasuki/views/adminpage"
	"tasuki/views/link"
	"tasuki/views/ui"
)

// Staff answers for people and departments.
type Staff struct {
	Org      *org.Store
	Handover *handover.Store
}

const (
	peoplePage    = "/admin/people"
	peoplePerPage = 100
)

// People lists the office's people.
func (h *Staff) People(x *respond.Exchange) error {
	people := x.People
	if text := x.Field("q"); text != "" {
		people = x.Suggest(text, len(people))
	}
	page := db.PageOf(x.PageNumber(), peoplePerPage).Counted(len(people))
	return x.Page(adminpage.People(x.View, db.Slice(page, people), page))
}

func personID(x *respond.Exchange) db.PersonID { return respond.ID[db.PersonID](x, "id") }

// NewPerson shows the form for somebody new.
func (h *Staff) NewPerson(x *respond.Exchange) error {
	return x.Page(adminpage.Person(x.View, &org.Person{Home: x.Person.Home}, 0))
}

// Person shows a person's form.
func (h *Staff) Person(x *respond.Exchange) error {
	person := x.Directory.Person(personID(x))
	if person.ID == 0 {
		return db.ErrNotFound
	}
	openTasks, err := h.Handover.OpenCount(x.Context(), x.By, person.ID)
	if err != nil {
		return err
	}
	return x.Page(adminpage.Person(x.View, person, openTasks))
}

func typedPosting(x *respond.Exchange) (handover.Posting, error) {
	read := x.Read()
	home := org.Post{Department: read.Department("department"), Lead: read.Switch("lead")}
	// The tick was made for one department, and does not go along to another.
	if of := read.Department(adminpage.LeadOfField); of != 0 && of != home.Department {
		home.Lead = false
	}
	person := org.Person{
		ID: personID(x), Version: read.Number("version"), Admin: read.Switch("admin"),
		Login: x.Field("login"), Name: x.Field("name"), Reading: x.Field("reading"), Email: x.Field("email"),
		Posts: []org.Post{home}, Director: read.Switch("director"),
	}
	for _, department := range x.OpenDepartments() {
		if post := x.Field(adminpage.PostField(department.ID)); post != "" {
			person.Posts = append(person.Posts, org.Post{Department: department.ID, Lead: post == adminpage.PostLead})
		}
	}
	return handover.Posting{Person: person, Successor: db.PersonID(read.Number("successor"))}, read.Err
}

// SavePerson changes a person, or adds one and makes their invitation link.
func (h *Staff) SavePerson(x *respond.Exchange) error {
	posting, err := typedPosting(x)
	if err != nil {
		return err
	}
	id, c, err := h.Handover.SavePerson(x.Context(), x.By, posting, unlessSurprising(x))
	switch {
	case err != nil:
		return err
	case !c.Kept:
		x.Refused = ui.Refused{Action: x.R.URL.Path, Input: x.R.PostForm}
		person := x.Directory.Person(posting.ID)
		return x.WithStatus(http.StatusUnprocessableEntity).Instead(adminpage.PersonPreview(x.View, person, id, c))
	case posting.ID == 0:
		return h.showLink(x, id, posting.Name)
	}
	return x.Saved(peoplePage)
}

// IssueLink makes a link by which a person sets their password, and asks before voiding an earlier one.
func (h *Staff) IssueLink(x *respond.Exchange) error {
	return h.showLink(x, personID(x), x.Name(personID(x)))
}

func (h *Staff) showLink(x *respond.Exchange, id db.PersonID, name string) error {
	issue := h.Org.IssueLink
	if x.Confirmed() {
		issue = h.Org.ReplaceLinks
	}
	secret, err := issue(x.Context(), x.By, id)
	if err != nil {
		return err
	}
	x.Toast.Secret = passwordLink(x, secret)
	return x.Done(peoplePage, "admin.link_issued", name)
}

// Deactivate shows what follows if a person leaves and, once that is confirmed, hands over their tasks.
func (h *Staff) Deactivate(x *respond.Exchange) error {
	leaver, successor := personID(x), link.Read[db.PersonID](x.Field("successor"))
	c, err := h.Handover.Deactivate(x.Context(), x.By, leaver, successor, confirmation(x))
	if err != nil {
		return err
	}
	if !c.Kept {
		return x.Instead(adminpage.LeavingPreview(x.View, leaver, successor, c, x.Sent()))
	}
	return x.Done(peoplePage, "admin.deactivated", x.Name(leaver))
}

// Reactivate lets a person in again.
func (h *Staff) Reactivate(x *respond.Exchange) error {
	c, err := h.Handover.Reactivate(x.Context(), x.By, personID(x), unlessSurprising(x))
	if err != nil {
		return err
	}
	if !c.Kept {
		return x.Instead(adminpage.ReturnPreview(x.View, personID(x), c, x.Sent()))
	}
	return x.Saved(link.Person(personID(x)))
}

// Invitations makes a link for everybody who has no way in yet. They are secrets, and so are in the answer itself.
func (h *Staff) Invitations(x *respond.Exchange) error {
	invitations, err := h.Org.InviteAll(x.Context(), x.By)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, invitation := range invitations {
		text.WriteString(invitationLine(x, invitation))
	}
	return x.Page(adminpage.Invitations(x.View, text.String()))
}

func invitationLine(x *respond.Exchange, invitation org.Invitation) string {
	person := x.Directory.Person(invitation.Person)
	return person.Name + "\t" + person.Login + "\t" + passwordLink(x, invitation.Secret) + "\n"
}

func passwordLink(x *respond.Exchange, secret string) string {
	return x.Office.BaseURL + "/password/" + secret
}

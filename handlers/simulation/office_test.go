package simulation_test

// These actions are the admin's.

import (
	"fmt"
	"slices"

	"tasuki/db"
	"tasuki/db/access"
	. "tasuki/db/dbtest"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/db/workday"
)

// The office stays between these sizes.
const (
	fewestPeople, mostPeople           = 4, 7
	fewestDepartments, mostDepartments = 3, 5
)

// reorganise previews a change, and then makes it for the readers whom the preview has named.
func (s *simulation) reorganise(
	says string, do func(access.Actor, handover.Consent) (handover.Consequences, error),
) *step {
	next := &step{by: Admin, says: says, reorganises: true}
	next.do = func(confirmed bool) error {
		if confirmed {
			c, err := do(s.As(Admin), handover.GivenFor(slices.Concat(next.named, next.noteReaders)))
			s.require(err == nil && c.Kept, "what was previewed was not kept: %v", err)
			return nil
		}
		preview, err := do(s.As(Admin), handover.Withheld)
		if err != nil {
			return err
		}
		for _, reader := range preview.Readers {
			next.named = append(next.named, reader.Person)
		}
		next.noteReaders = preview.NoteReaders
		return db.ErrUnconfirmed
	}
	return next
}

// somePerson picks an active one. The last of a department, default assignees and deputies come up most.
func (s *simulation) somePerson(except db.PersonID) db.PersonID {
	w := s.now
	return weighted(s.dice, w.everybody(), func(id db.PersonID) int {
		last := slices.ContainsFunc(w.departments, func(d *department) bool {
			return slices.Equal(w.members(d.ID), people{id})
		})
		assigned := slices.ContainsFunc(w.patterns, func(p *pattern) bool { return p.Assignee == id })
		deputy := slices.ContainsFunc(w.people, func(p *person) bool { return w.absence(p.ID).Deputy == id })
		return onlyIf(id != except, favoured(last || assigned || deputy))
	})
}

// successorTo picks somebody, most often a colleague, or nobody.
func (s *simulation) successorTo(leaver db.PersonID) db.PersonID {
	if s.chance(40) {
		return 0
	}
	posts := s.Dir().Person(leaver).Posts
	return weighted(s.dice, s.now.everybody(), func(id db.PersonID) int {
		colleague := slices.ContainsFunc(posts, func(p org.Post) bool { return s.now.members(p.Department).has(id) })
		return onlyIf(id != leaver, favoured(colleague))
	})
}

func (s *simulation) post(p org.Person, posts []org.Post, successor db.PersonID) *step {
	p.Posts = posts
	says := "posts " + p.Login + " to"
	for _, at := range posts {
		says += " " + s.now.department(at.Department).Code
		if at.Lead {
			says += "(lead)"
		}
	}
	says += ", succeeded by " + s.now.nameOf(successor)
	return s.reorganise(says, func(by access.Actor, consent handover.Consent) (handover.Consequences, error) {
		_, c, err := s.Handover.SavePerson(s.Ctx, by, handover.Posting{Person: p, Successor: successor}, consent)
		return c, err
	})
}

// repost changes somebody's posts.
func (s *simulation) repost(change func([]org.Post) []org.Post) *step {
	p := *s.Dir().Person(s.somePerson(0))
	return s.post(p, change(slices.Clone(p.Posts)), s.successorTo(p.ID))
}

func (s *simulation) newPost() org.Post {
	return org.Post{Department: s.someDepartment().ID, Lead: s.chance(20)}
}

func hire(s *simulation) *step {
	if len(s.now.everybody()) >= mostPeople {
		return nil
	}
	login := s.word("p")
	return s.post(org.Person{Login: login, Name: "新人" + login}, []org.Post{s.newPost()}, 0)
}

func transfer(s *simulation) *step {
	return s.repost(func([]org.Post) []org.Post { return []org.Post{s.newPost()} })
}

func changeFurtherPost(s *simulation) *step {
	return s.repost(func(posts []org.Post) []org.Post {
		if len(posts) > 1 {
			return posts[:len(posts)-1]
		}
		return append(posts, s.newPost())
	})
}

func changeLead(s *simulation) *step {
	return s.repost(func(posts []org.Post) []org.Post {
		at := &posts[s.between(0, len(posts)-1)]
		at.Lead = !at.Lead
		return posts
	})
}

func leave(s *simulation) *step {
	if len(s.now.everybody()) <= fewestPeople {
		return nil
	}
	leaver := s.somePerson(Admin)
	successor := s.successorTo(leaver)
	says := "deactivates " + s.now.nameOf(leaver) + ", succeeded by " + s.now.nameOf(successor)
	return s.reorganise(says, func(by access.Actor, consent handover.Consent) (handover.Consequences, error) {
		return s.Handover.Deactivate(s.Ctx, by, leaver, successor, consent)
	})
}

func comeBack(s *simulation) *step {
	p := pick(s.dice, where(s.now.people, func(p *person) bool { return !p.Active })...)
	if p == nil || len(s.now.everybody()) >= mostPeople {
		return nil
	}
	return s.reorganise("reactivates "+p.Login,
		func(by access.Actor, consent handover.Consent) (handover.Consequences, error) {
			return s.Handover.Reactivate(s.Ctx, by, p.ID, consent)
		})
}

func (w *world) openDepartments() []*department {
	return where(w.departments, func(d *department) bool { return d.Open })
}

func (s *simulation) saveDepartment(says string, d org.Department) *step {
	d.Code = s.word("D")
	d.Name = d.Code + "部"
	return &step{by: Admin, says: says + d.Code, do: func(bool) error {
		_, err := s.Org.SaveDepartment(s.Ctx, s.As(Admin), d)
		return err
	}}
}

func openDepartment(s *simulation) *step {
	if len(s.now.openDepartments()) >= s.between(fewestDepartments+1, mostDepartments) {
		return nil
	}
	return s.saveDepartment("opens ", org.Department{})
}

func renameDepartment(s *simulation) *step {
	d := s.someDepartment()
	return s.saveDepartment("renames "+d.Code+" to ", *s.Dir().Department(d.ID))
}

func closeDepartment(s *simulation) *step {
	w := s.now
	if len(w.openDepartments()) <= fewestDepartments {
		return nil
	}
	closing := weighted(s.dice, w.openDepartments(), func(d *department) int {
		hasPatterns := slices.ContainsFunc(w.patterns, func(p *pattern) bool { return p.Department == d.ID })
		return favoured(d.Confidential && hasPatterns)
	})
	successor := weighted(s.dice, w.openDepartments(), func(d *department) int {
		return onlyIf(d != closing, favoured(len(w.leads(d.ID)) > 0))
	})
	return s.reorganise(fmt.Sprint("closes ", closing, " into ", successor),
		func(by access.Actor, consent handover.Consent) (handover.Consequences, error) {
			return s.Handover.CloseDepartment(s.Ctx, by, closing.ID, successor.ID, consent)
		})
}

func changeHolidays(s *simulation) *step {
	coming := where(s.now.Holidays, func(day int64) bool { return day >= int64(s.now.today) })
	if len(coming) > 0 && s.chance(50) {
		day := workday.Date(pick(s.dice, coming...))
		return &step{by: Admin, says: fmt.Sprint("opens on ", day), do: func(bool) error {
			return s.Org.RemoveHoliday(s.Ctx, s.As(Admin), day)
		}}
	}
	from := s.now.today.AddDays(s.between(0, 20))
	through := from.AddDays(s.between(0, 9))
	return &step{by: Admin, says: fmt.Sprint("closes from ", from, " through ", through), do: func(bool) error {
		return s.Org.AddHolidays(s.Ctx, s.As(Admin), from, through, "休業")
	}}
}

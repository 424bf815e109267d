package demo

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/forms"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/db/workday"
)

const (
	storyDays  = 260 // the business days that the story covers, with some to spare
	unreadDays = 2   // notices of the last business days are left unread
)

// A player acts the script out through the stores, in order of time and with their clock set back.
type player struct {
	*filler
	script
	scenes []scene
	forms  map[forms.Ready]db.FormID
}

type scene struct {
	at   time.Time
	play func(context.Context) error
}

// goBack sets the clock to a morning before the story begins.
func (f *filler) goBack(ctx context.Context) (err error) {
	if f.dir, err = f.Org.Directory(ctx); err != nil {
		return err
	}
	f.clock = f.timeOn(-storyDays, 9, 0)
	return nil
}

func (f *filler) tell(ctx context.Context) (err error) {
	if err := f.closeForNewYear(ctx); err != nil {
		return err
	}
	p := &player{filler: f, forms: map[forms.Ready]db.FormID{}}
	if p.script, err = readScript(f.day); err != nil {
		return err
	}
	if err := p.cast(ctx); err != nil {
		return err
	}
	if err := p.planNews(ctx); err != nil {
		return err
	}
	p.planOffice()
	p.planTasks()
	slices.SortStableFunc(p.scenes, func(a, b scene) int { return a.at.Compare(b.at) })
	for _, scene := range p.scenes {
		f.clock = scene.at
		if err := scene.play(ctx); err != nil {
			return err
		}
	}
	f.clock = f.now
	f.progress(f.Size.Tasks + f.Articles)
	return f.News.Analyse(ctx, f.now)
}

func (f *filler) closeForNewYear(ctx context.Context) (err error) {
	thisYear := f.dir.Today(f.now).Year()
	for year := thisYear - 1; year <= thisYear+1; year++ {
		from, through := workday.New(year-1, time.December, 29), workday.New(year, time.January, 3)
		if err := f.Org.AddHolidays(ctx, access.Operator, from, through, "年末年始"); err != nil {
			return err
		}
	}
	f.dir, err = f.Org.Directory(ctx)
	return err
}

// day is a number of business days from today or, on a day off, from the next business day.
func (f *filler) day(offset int) workday.Date {
	calendar := f.dir.Calendar
	return calendar.AddBusinessDays(calendar.OnOrAfter(f.dir.Today(f.now)), offset)
}

func (f *filler) timeOn(day, hour, minute int) time.Time {
	return f.day(day).Start(f.dir.Zone).Add(time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute)
}

// person is nobody for an empty login. The stores refuse whatever else is unknown.
func (p *player) person(login string) *org.Person {
	id, _ := p.dir.FindPerson(login, 0)
	return p.dir.Person(id)
}

func (p *player) cast(ctx context.Context) error {
	for login, role := range p.Roles {
		if err := p.Org.Offer(ctx, org.Sample{Person: p.person(login).ID, Role: role}); err != nil {
			return err
		}
	}
	return nil
}

// plan adds a scene, unless its time has yet to come.
func (p *player) plan(at time.Time, play func(context.Context) error) {
	if !at.After(p.now) {
		p.scenes = append(p.scenes, scene{at, play})
	}
}

func (p *player) onCue(c cue, play func(context.Context, *org.Person) error) {
	p.plan(p.timeOn(c.day, c.hour, c.minute), func(ctx context.Context) error {
		if err := play(ctx, p.person(c.login)); err != nil {
			return fmt.Errorf("the story's cue %v: %w", c, err)
		}
		return nil
	})
}

func (p *player) planOffice() {
	for _, form := range p.Form {
		p.onCue(form.Cue, func(ctx context.Context, by *org.Person) (err error) {
			p.forms[form.Ready], err = p.Forms.Save(ctx, by.Actor, form.Ready.Form(p.dir, by.Home, db.Japanese))
			return err
		})
	}
	for _, r := range p.Recurrence {
		p.onCue(r.Cue, func(ctx context.Context, by *org.Person) error { return p.repeat(ctx, by, r) })
	}
	for _, a := range p.Absence {
		p.onCue(a.Cue, func(ctx context.Context, by *org.Person) error {
			return p.Handover.SaveAbsence(ctx, by.Actor, org.Absence{
				Person: by.ID, From: p.day(a.From), Through: p.day(a.Through), Deputy: p.person(a.Deputy).ID,
			})
		})
	}
	for day := -storyDays; day <= 0; day++ {
		p.plan(p.timeOn(day, 8, 30), p.openOffice)
		p.plan(p.timeOn(day, 16, 0), p.finishChores)
	}
	p.plan(p.timeOn(-unreadDays, 8, 0), p.readNotices)
}

func (p *player) repeat(ctx context.Context, by *org.Person, r recurring) error {
	recurrence := routines.Recurrence{Cadence: r.Cadence, Day: r.Day, Pattern: forms.Pattern{
		Department: by.Home, Title: r.Title, Body: r.Body, Assignee: p.person(r.Assignee).ID, LeadDays: r.LeadDays,
	}}
	for _, month := range r.Months {
		recurrence.Months = recurrence.Months.With(time.Month(month))
	}
	return p.Routines.SaveRecurrence(ctx, by.Actor, recurrence)
}

// openOffice does what a server's jobs would have done by the morning.
func (p *player) openOffice(ctx context.Context) error {
	return errors.Join(p.Handover.FollowAbsences(ctx, p.clock), p.Routines.Recur(ctx, p.clock))
}

// finishChores has each recurring task done on the day that it is due.
func (p *player) finishChores(ctx context.Context) error {
	for _, r := range p.Recurrence {
		by := p.person(r.Assignee).Actor
		chore, err := p.turnTitled(ctx, by, r.Title)
		if err == nil && chore.Deadline() == p.dir.Today(p.clock) {
			err = p.perform(ctx, by, chore.ID, tasks.Step{Verb: tasks.Finish})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *player) readNotices(ctx context.Context) error {
	for _, person := range p.dir.People {
		if err := p.Activity.MarkRead(ctx, person.Actor, math.MaxInt64); err != nil {
			return err
		}
	}
	return nil
}

// Package demo fills a data folder with a made-up office. The small one is the story in story/, which the play files
// act out. The larger ones are generated, to be measured.
package demo

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/backup"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/db/stores"
)

// Password is every sample person's.
const Password = org.SamplePassword

// systemsLead is the fourth department's lead, whom the story makes a second admin.
const systemsLead = 3

// Size is how much a sample office holds.
type Size struct {
	Departments, People int
	Tasks, OpenEach     int // in all, and open in each department
	Articles, Sources   int
	Days                int  // how far back its tasks go
	Ledgers             bool // half of its tasks come from forms
	Story               bool // it is written out, and the figures above only describe it
}

// Sizes are the sizes by name.
var Sizes = map[string]Size{
	"small": {Departments: 4, People: 12, Tasks: 80, OpenEach: 11, Articles: 200, Sources: 5, Story: true},
	"office": {
		Departments: 20, People: 200, Tasks: 100_000, OpenEach: 200, Articles: 100_000, Sources: 50, Days: 5 * 365,
		Ledgers: true,
	},
	"large": {
		Departments: 20, People: 2_000, Tasks: 1_000_000, OpenEach: 200, Articles: 1_000_000, Sources: 50, Days: 10 * 365,
		Ledgers: true,
	},
}

type filler struct {
	Size
	*stores.Stores
	random     *rand.Rand
	dir        *org.Directory
	orderForms map[db.DepartmentID]*forms.Form
	now        time.Time
	clock      time.Time // what the stores take for now
	progress   func(rows int)
}

// Fill makes a sample office in an empty folder, and gives its directory. The same seed gives the
// same office. Progress hears of each batch of tasks and articles.
func Fill(
	ctx context.Context, folder string, size Size, seed uint64, progress func(rows int),
) (*org.Directory, error) {
	return fillAt(ctx, time.Now(), folder, size, seed, progress)
}

func fillAt(
	ctx context.Context, now time.Time, folder string, size Size, seed uint64, progress func(rows int),
) (dir *org.Directory, err error) {
	if err := backup.RequireEmpty(folder); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	f := &filler{Size: size, random: random, now: now, clock: now, progress: progress}
	options := db.Options{Clock: func() time.Time { return f.clock }, Publish: func([]db.Signal) {}}
	f.Stores, err = stores.Open(ctx, folder, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	steps := []func(context.Context) error{f.office, f.ledgers, f.tasks, f.news}
	if size.Story {
		steps = []func(context.Context) error{f.goBack, f.office, f.tell}
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return f.dir, nil
}

func (f *filler) office(ctx context.Context) (err error) {
	_, _, err = f.Handover.ImportDepartments(ctx, access.Operator, departments[:f.Departments], handover.Given)
	if err != nil {
		return err
	}
	if f.dir, err = f.Org.Directory(ctx); err != nil {
		return err
	}
	people := make([]org.Person, f.People)
	for i := range people {
		family, given := surnames[i%len(surnames)], givenNames[(i+i/len(surnames))%len(givenNames)]
		people[i] = org.Person{
			Login: family.roman, Name: family.kanji + " " + given.kanji, Reading: family.kana + " " + given.kana, Admin: i == 0,
			Posts:    []org.Post{{Department: f.dir.Departments[i%f.Departments].ID, Lead: i < f.Departments}},
			Director: i == 0,
		}
		if i >= len(surnames) {
			people[i].Login = fmt.Sprint(family.roman, i/len(surnames)+1)
		}
	}
	people[systemsLead].Admin = f.Story
	last := &people[len(people)-1]
	last.Posts = append(last.Posts, org.Post{Department: f.dir.Departments[0].ID})
	_, _, err = f.Handover.ImportPeople(ctx, access.Operator, org.Roster{People: people}, nil, handover.Given)
	if err != nil {
		return err
	}
	if f.dir, err = f.Org.Directory(ctx); err != nil {
		return err
	}
	return f.Org.SharePassword(ctx, Password)
}

func pick[T any](f *filler, from []T) T { return from[f.random.IntN(len(from))] }

func (f *filler) chance(percent int) bool { return f.random.IntN(100) < percent }

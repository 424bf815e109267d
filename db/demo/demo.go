// Package demo fills a data folder with a made-up office.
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
const Password = "demo-password"

// Size is how much a sample office holds.
type Size struct {
	Departments, People int
	Tasks, OpenEach     int // in all, and open in each department
	Articles, Sources   int
	Days                int  // how far back its tasks go
	Ledgers             bool // half of its tasks come from forms
}

// Sizes are the sizes by name.
var Sizes = map[string]Size{
	"small": {Departments: 4, People: 12, Tasks: 76, OpenEach: 11, Articles: 200, Sources: 5, Days: 50},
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
) (dir *org.Directory, err error) {
	if err := backup.RequireEmpty(folder); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	f := &filler{Size: size, random: random, now: time.Now(), clock: time.Now(), progress: progress}
	options := db.Options{Clock: func() time.Time { return f.clock }, Publish: func([]db.Signal) {}}
	f.Stores, err = stores.Open(ctx, folder, options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	for _, step := range []func(context.Context) error{
		f.office, f.ledgers, f.tasks, f.showcase, f.desk, f.stocktake, f.absence, f.news,
	} {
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

// absence has the first department's second member away this week, with its third as their deputy.
func (f *filler) absence(ctx context.Context) error {
	absent, deputy := f.dir.Person(db.PersonID(f.Departments+1)), db.PersonID(2*f.Departments+1)
	today := f.dir.Today(f.now)
	return f.Handover.SaveAbsence(ctx, absent.Actor, org.Absence{
		Person: absent.ID, From: today, Through: f.dir.Calendar.AddBusinessDays(today, 5), Deputy: deputy,
	})
}

func pick[T any](f *filler, from []T) T { return from[f.random.IntN(len(from))] }

func (f *filler) chance(percent int) bool { return f.random.IntN(100) < percent }

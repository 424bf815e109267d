package main

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/handlers/apptest/drive"
)

const crowdSize = 50

func (o *office) measureCrowds() {
	o.recordFigure("8 clients × 200 drops into one gap, none failing", 0, "ms for all", o.dropIntoOneGap)

	crowd := sync.OnceValue(o.gather)
	o.recordFigure("one change on 1,000 streams, p99", 50, "ms", func() float64 {
		return milliseconds(o.spread(crowd(), 1_000, 99, func(*drive.Client) error { return nil }))
	})
	theirBoard := o.prepare(get("/boards/$other", "data-task=").rows("10"))
	reload := func(person *drive.Client) error {
		page := theirBoard
		page.client = person.HTMX()
		return page.judge(page.send())
	}
	o.recordFigure("a colleague's drop, until the board has reloaded", 200, "ms", func() float64 {
		return milliseconds(o.spread(crowd(), 1, 50, reload))
	})
	o.recordFigure("reload storm: one drop, until 50 boards have reloaded", 200, "ms", func() float64 {
		return milliseconds(o.spread(crowd(), crowdSize, 99, reload))
	})
	o.record("reload storm: the server's work for one drop", func(r *result) {
		people := crowd()
		before := o.process().cpu()
		r.p50 = o.spread(people, crowdSize, 99, reload)
		r.cpu = (o.process().cpu() - before) / drops
	})
}

func (o *office) dropIntoOneGap() float64 {
	const clients, dropsEach = 8, 200
	var movers []request
	for range clients {
		op := post("/tasks/$id/move", "status=doing&version=$version&after=$doing", "").fragment(`data-task="$id"`)
		movers = append(movers, o.prepare(op.after(newTask(db.StatusDoing))))
	}
	return milliseconds(inParallel(slices.Repeat(movers, dropsEach), clients))
}

// gather signs in fifty new members of the other department.
func (o *office) gather() []*drive.Client {
	crowd := make([]*drive.Client, crowdSize)
	for i := range crowd {
		id := o.addPerson(fmt.Sprint("crowd", i), o.other)
		crowd[i] = o.signedIn(o.directory().Person(id))
	}
	return crowd
}

// drops is how many drops a spread is the median of.
const drops = 7

// spread moves a card while some pages listen, and gives a percentile of the time until each has heard and reacted.
func (o *office) spread(crowd []*drive.Client, pages, percent int, react func(*drive.Client) error) time.Duration {
	key := string(db.KeyBoard(o.other.ID))
	streams := make([]*drive.Stream, pages)
	for i := range streams {
		streams[i] = must(crowd[i%len(crowd)].Listen("watch=" + key))
		defer streams[i].Close()
	}
	cards := o.column(o.other, db.StatusTodo)
	rounds := make([]time.Duration, drops)
	for round := range rounds {
		card := cards[len(cards)-1-round%len(cards)]
		move := "/tasks/" + db.Decimal(card.ID) + "/move"
		waits, problems := make([]time.Duration, pages), make([]error, pages)
		var hearing sync.WaitGroup
		start := time.Now()
		for i, stream := range streams {
			hearing.Go(func() {
				if stream.Hears(key) {
					problems[i] = react(crowd[i%len(crowd)])
				} else {
					problems[i] = errUnheard
				}
				waits[i] = time.Since(start)
			})
		}
		moved := crowd[0].HTMX().Post(move, "status", "todo", "version", db.Decimal(card.Version))
		hearing.Wait()
		check(cmp.Or(moved.Expect(http.StatusOK), cmp.Or(problems...)))
		rounds[round] = percentile(waits, percent)
	}
	return percentile(rounds, 50)
}

var errUnheard = errors.New("a stream never heard of the change")

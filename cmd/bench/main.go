// Bench measures a built tasuki from outside, beside a floor that does the barest version of the same work.
// It reads the clocks and the memory of other processes, and so needs Linux.
package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"tasuki/cmd/bench/floor"
	"tasuki/cmd/tasuki/launch"
)

type options struct {
	Binary launch.Binary  `default:".build/tasuki" help:"The tasuki to measure."`
	Sizes  []string       `default:"small,office" enum:"small,office,large" help:"The sample offices to measure in."`
	Seed   uint64         `default:"1" help:"Another seed gives another office."`
	Only   *regexp.Regexp `default:"." placeholder:"REGEXP" help:"Measure only what has a matching name."`
	Time   time.Duration  `default:"40ms" help:"${time_help}"`
	Cache  string         `placeholder:"DIR" help:"Keep the generated offices here, for the next run."`
	Floor  string         `hidden:"" help:"Be the floor, on this file."`
}

const timeHelp = "How long to measure each operation. Those with a target against the floor get twenty times that."

func main() {
	var opts options
	kong.Parse(&opts, kong.Name("bench"), kong.Vars{"time_help": timeHelp})
	if err := attempt(opts.run); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (opts *options) run() {
	if opts.Floor != "" {
		check(floor.Serve(opts.Floor))
	}
	bySize := map[string][]result{}
	failed := false
	for _, size := range opts.Sizes {
		results := opts.measureOffice(size)
		fmt.Printf("## Size %s, seed %d\n\n", size, opts.Seed)
		printResults(results)
		bySize[size] = results
		failed = failed || slices.ContainsFunc(results, func(r result) bool { return r.err != nil })
	}
	printGrowth(bySize["office"], bySize["large"])
	if failed {
		check(errors.New("some answers were wrong"))
	}
}

func (opts *options) measureOffice(size string) []result {
	o := &office{options: opts, size: size, folder: must(os.MkdirTemp("", "tasuki-bench"))}
	defer o.close()
	o.open()
	o.measureFootprint()
	o.measureAll(headlineReads())
	o.furnish()
	o.measureAll(furnishedOperations())
	o.measureCrowds()
	o.stop() // or it would do the jobs' work first
	o.measureCommands()
	o.measureJobs()
	o.start()
	o.measureShapes(shapes()...)
	o.measureCollections()
	o.measureShapes(largeStaff())
	o.measureClosing()
	return o.results
}

// furnishedOperations has the reads first, so that no write disturbs them.
func furnishedOperations() []operation {
	return slices.Concat(pages(), searches(), lastPages(), adminPages(), apiReads(), exports(),
		headlineWrites(), taskWrites(), apiWrites(), ownWrites(), departmentWrites(), sheetImports(),
		collectionOperations(), ledgerRoutes(), adminWrites(), waysIn())
}

// A failure ends the measurement under way. It travels as a panic,
// so that the tables of operations stay free of error handling.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func expect(holds bool, format string, args ...any) {
	if !holds {
		check(fmt.Errorf(format, args...))
	}
}

// attempt gives the failure that ended some work, if one did.
func attempt(work func()) (err error) {
	defer func() {
		cause := recover()
		if f, ok := cause.(failure); ok {
			err = f.error
		} else if cause != nil {
			panic(cause)
		}
	}()
	work()
	return nil
}

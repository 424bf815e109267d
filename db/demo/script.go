package demo

import (
	"embed"
	"fmt"
	"io/fs"
	"regexp"
	"strconv"

	"github.com/BurntSushi/toml"

	"tasuki/db"
	"tasuki/db/forms"
	"tasuki/db/workday"
)

//go:embed story/*.toml
var storyFiles embed.FS

// A script is the small office's story. People are named by login, departments by code, and days as business days
// from today.
type script struct {
	Roles      map[string]db.SampleRole
	Form       []publishing
	Recurrence []recurring
	Absence    []absence
	Task       []thread
	Watch      map[string][]string // the words that each lead has their department watch
	Reader     []reader
	Subject    []subject
}

// A cue says when who does what: "-3 09:40 sato accept".
type cue struct {
	day, hour, minute int
	login, verb       string
}

var cuePattern = regexp.MustCompile(`^(-\d+) (\d\d):(\d\d) (\w+) ?(\w*)$`)

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *cue) UnmarshalText(text []byte) error {
	parts := cuePattern.FindStringSubmatch(string(text))
	if parts == nil {
		return fmt.Errorf("%q is not a past day, a time, a login and a verb", text)
	}
	*c = cue{number(parts[1]), number(parts[2]), number(parts[3]), parts[4], parts[5]}
	return nil
}

// number reads what a pattern has shown to be digits.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

type publishing struct {
	Cue   cue
	Ready forms.Ready
}

type recurring struct {
	Cue                   cue
	Title, Body, Assignee string
	Cadence               db.Cadence
	Day                   int
	Months                []int
	LeadDays              int `toml:"lead_days"`
}

type absence struct {
	Cue           cue
	From, Through int
	Deputy        string
}

// typing is what somebody enters along with a verb.
type typing struct {
	Set     map[db.Field]string
	Answers map[forms.Key]string
}

// A thread is one task, from its making to the last that was done with it.
type thread struct {
	Cue cue
	typing
	Title, Body, To, For, Approver string
	Form                           forms.Ready
	Questions                      forms.Questions // of a collection
	Then                           []act
}

// An act is done with its thread's task, or with the one among the actor's turns whose title contains On.
type act struct {
	Cue cue
	typing
	On, Say, To, File string
	Until             int
}

// A reader names articles by a part of their headlines.
type reader struct {
	By               string
	Likes, Dismisses []string
	Shares           map[string]string // each with the sharer's line
}

type subject struct {
	Section string // with which each summary opens
	Outlets [2]int
	Stories [][]string // a headline and a summary for each outlet that tells it
}

var datePattern = regexp.MustCompile(`\{[+-]\d+\}`)

// readScript reads the story's files as one, with each {+5} spelt as that day's date.
func readScript(day func(int) workday.Date) (s script, err error) {
	names, err := fs.Glob(storyFiles, "story/*.toml")
	if err != nil {
		return s, err
	}
	var whole []byte
	for _, name := range names {
		text, err := storyFiles.ReadFile(name)
		if err != nil {
			return s, err
		}
		whole = append(whole, text...)
	}
	dated := datePattern.ReplaceAllStringFunc(string(whole), func(mark string) string {
		date := day(number(mark[1 : len(mark)-1]))
		return fmt.Sprintf("%d/%d", date.Month(), date.Day())
	})
	read, err := toml.Decode(dated, &s)
	if err == nil && len(read.Undecoded()) > 0 {
		err = fmt.Errorf("the story has unknown keys: %v", read.Undecoded())
	}
	return s, err
}

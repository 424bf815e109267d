package lists

import (
	"maps"
	"math"
	"slices"
	"strings"

	"tasuki/db"
	"tasuki/db/figure"
	"tasuki/db/forms"
)

// The functions in this file ask for no rights. They are given tasks that their reader may see.

// AnswersOn reads the answers of some tasks.
func AnswersOn(c db.Conn, ids db.Numbers[db.TaskID]) (map[db.TaskID]forms.Answers, error) {
	type row struct {
		ID    db.TaskID
		Pairs string
	}
	rows, err := db.All[row](c, `SELECT task_id AS id, group_concat(question || ?1 || value, ?1) AS pairs
		FROM answers WHERE task_id`+db.Among+` GROUP BY task_id`, between, ids)
	byTask := make(map[db.TaskID]forms.Answers, len(rows))
	for _, r := range rows {
		pairs := strings.Split(r.Pairs, between)
		answers := make(forms.Answers, len(pairs)/2)
		for pair := range slices.Chunk(pairs, 2) {
			answers[forms.Key(pair[0])] = pair[1]
		}
		byTask[r.ID] = answers
	}
	return byTask, err
}

// between joins many answers into one value, which is far cheaper to read than a row for each.
// It is a control character, and no answer has one.
const between = "\x1f"

// Uncounted are the statuses of requests whose answers are in no total.
var Uncounted = []db.Status{db.StatusDeclined, db.StatusWithdrawn}

// Tally sums up the answers to one question.
type Tally struct {
	Question *forms.Question
	Answered int
	// Total is of a number.
	Total figure.Number
	// Counts are of a choice: each that the question offers, and then any other that was made while it did.
	Counts []ChoiceCount
}

// ChoiceCount is how often a choice was made.
type ChoiceCount struct {
	Choice string
	Count  int
}

// TallyOn sums up the answers that some tasks give to a form's questions of some kinds.
// A removed question is left out unless one of them has answered it.
func TallyOn(c db.Conn, form *forms.Form, ids []db.TaskID, kinds ...db.Kind) (tallies []Tally, err error) {
	among := setOf(ids)
	for i := range form.Questions {
		q := &form.Questions[i]
		if !slices.Contains(kinds, q.Kind) {
			continue
		}
		tally, err := tallyOf(c, form.ID, q, among)
		if err != nil {
			return nil, err
		}
		if !q.Removed || tally.Answered > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies, nil
}

// A taskSet has a bit for each ID up to its highest. A ledger asks it some 20,000 times.
type taskSet []byte

func setOf(ids []db.TaskID) taskSet {
	if len(ids) == 0 {
		return nil
	}
	set := make(taskSet, slices.Max(ids)/8+1)
	for _, id := range ids {
		set[id/8] |= 1 << (id % 8)
	}
	return set
}

func (s taskSet) has(id db.TaskID) bool { return int(id/8) < len(s) && s[id/8]&(1<<(id%8)) != 0 }

const ofQuestion = ` FROM answers a WHERE a.form_id = ? AND a.question = ?`

// tallyOf reads all of a question's answers in one run of its index, and adds in Go, since SQLite would round.
func tallyOf(c db.Conn, form db.FormID, q *forms.Question, among taskSet) (Tally, error) {
	type column struct {
		IDs     db.Numbers[db.TaskID]
		Answers string
	}
	read, err := db.One[column](c, `SELECT group_concat(a.task_id) AS ids,
		coalesce(group_concat(a.compared, ?), '') AS answers`+ofQuestion, between, form, q.Key)
	tally := Tally{Question: q}
	var sum figure.Sum
	counts := map[string]int{}
	for _, id := range read.IDs {
		var answer string
		answer, read.Answers, _ = strings.Cut(read.Answers, between)
		if !among.has(id) {
			continue
		}
		tally.Answered++
		if q.Kind == db.KindNumber {
			sum.Add(answer)
		} else if q.HasChoices() {
			counts[answer]++
		}
	}
	tally.Total, tally.Counts = sum.Total(), countChoices(q.Choices, counts)
	return tally, err
}

func countChoices(offered []string, byAnswer map[string]int) (counts []ChoiceCount) {
	made := map[string]int{}
	for answer, count := range byAnswer {
		for _, choice := range forms.SplitChoices(answer) {
			made[choice] += count
		}
	}
	for _, choice := range offered {
		counts = append(counts, ChoiceCount{choice, made[choice]})
		delete(made, choice)
	}
	for _, choice := range slices.Sorted(maps.Keys(made)) {
		counts = append(counts, ChoiceCount{choice, made[choice]})
	}
	return counts
}

// ColumnsOn lists the questions that a table of some tasks shows: the form's own, and removed ones that they answer.
func ColumnsOn(c db.Conn, form *forms.Form, ids []db.TaskID) (forms.Questions, error) {
	columns := form.Questions.Current()
	removed := form.Questions[len(columns):]
	if len(removed) == 0 {
		return columns, nil
	}
	among := setOf(ids)
	for _, q := range removed {
		answering, err := db.One[db.Numbers[db.TaskID]](c, `SELECT group_concat(a.task_id)`+ofQuestion, form.ID, q.Key)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(answering, among.has) {
			columns = append(columns, q)
		}
	}
	return columns, nil
}

// SortOn puts some tasks in the order of their answers to a question. Those without one come last, as they were given.
func SortOn(c db.Conn, form db.FormID, q *forms.Question, descending bool, ids []db.TaskID) ([]db.TaskID, error) {
	order := db.OrderAnswers
	if descending {
		order = order.Reversed()
	}
	query := db.InOrder(`group_concat(task_id)`, `SELECT a.task_id`+ofQuestion+order.SQL()+db.Limit)
	answering, err := db.One[db.Numbers[db.TaskID]](c, query, form, q.Key, math.MaxInt32)
	among, answered := setOf(ids), setOf(answering)
	sorted := slices.DeleteFunc(answering, func(id db.TaskID) bool { return !among.has(id) })
	return append(sorted, slices.DeleteFunc(slices.Clone(ids), answered.has)...), err
}

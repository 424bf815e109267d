package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/demo"
	"tasuki/db/forms"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/db/routines"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest/drive"
)

const (
	tally         = "/collections/$id"
	copyAnswers   = "version=1&answer.count=14&answer.disposed=3&answer.gap=あり&answer.remarks=" + remark
	jsonQuestions = `"questions":[{"label":"台数","kind":"number"},{"label":"備考","kind":"text"},
		{"label":"差異","kind":"choice","choices":["なし","あり"]}]`
)

func stocktake() forms.Questions {
	return forms.Questions{
		{Key: "count", Label: "保有台数", Kind: db.KindNumber, Unit: "台", Required: true},
		{Key: "disposed", Label: "廃棄予定", Kind: db.KindNumber, Unit: "台"},
		{Key: "gap", Label: "台帳との差異", Kind: db.KindChoice, Choices: []string{"なし", "あり"}, Required: true},
		{Key: "remarks", Label: "備考", Kind: db.KindText},
	}
}

func (o *office) collect(to routines.Recipients) db.TaskID {
	c := routines.Collection{Title: "下期の備品棚卸し", Body: o.values["body"], Recipients: to, Questions: stocktake()}
	return must(o.Routines.Collect(ctx, o.me.Actor, c, tasks.Confirmed))
}

// newCollection makes the collection $id, of whose copies the admin's own is $copy.
func newCollection(o *office, v values) {
	to := routines.Recipients{Departments: []db.DepartmentID{o.other.ID}, People: []db.PersonID{o.me.ID}}
	v["id"] = db.Decimal(o.collect(to))
	v["copy"] = db.Decimal(o.newestTask().ID)
}

func collectionOperations() (all []operation) {
	for _, op := range []operation{
		get(tally, "data-task="), get(tally+"/recipients", `name="whom"`),
		get("/tasks/$copy", "/answer").named("a copy's page"),
		get(tally+"/export.xlsx", "保有台数"), get(tally+"/export.csv", "保有台数"),
		post("/tasks/$copy/answer", copyAnswers, "/tasks/$copy"),
		post(tally+"/remind", "", tally), post(tally+"/close", "confirmed=1", tally),
		upload(tally+"/attachments", "note.txt", tally),
		post(tally+"/recipients", "whom=people&people=1&people=2", tally),
		ask(tally, `"asked":2`), call(tally+"/remind", "", `"id":$id`), call(tally+"/close", "", `"done"`),
		call(tally+"/recipients", `{"departments":["$third"]}`, `"id":$id`),
	} {
		all = append(all, op.after(newCollection))
	}
	const question = "questions=q&questions.q.label=台数&questions.q.kind=number"
	return append(all, get("/collections/new", `name="whom"`),
		post("/collections", "title=$title&whom=others&"+question, "/collections/"),
		post("/collections", "wish=draw&"+question, "").fragment("台数"),
		call("/collections", `{"title":"$title","departments":["$other"],`+jsonQuestions+`}`, "$title").
			answers(http.StatusCreated))
}

// staff gives a number of people, and hires those that the office lacks, evenly for the other departments.
func (o *office) staff(count int) []*org.Person {
	var hired []org.Person
	dir := o.directory()
	others := o.ledDepartments()[1:]
	for i := len(dir.ActivePeople()); i < count; i++ {
		post := org.Post{Department: others[i%len(others)].ID}
		hired = append(hired, org.Person{Login: fmt.Sprint("staff", i), Name: fmt.Sprint("社員 ", i), Posts: []org.Post{post}})
	}
	_, _, err := o.Handover.ImportPeople(ctx, access.Operator, org.Roster{People: hired}, nil, handover.Given)
	check(err)
	return o.directory().ActivePeople()[:count]
}

// askEach sends a collection to some people, and gives their copies in the same order.
func (o *office) askEach(people []*org.Person) (id db.TaskID, copies []db.TaskID) {
	var to routines.Recipients
	for _, person := range people {
		to.People = append(to.People, person.ID)
	}
	id = o.collect(to)
	return id, must(o.Lists.Collection(ctx, o.directory(), o.me.Actor, id)).Outstanding
}

// measureCollections comes late, since it leaves the office with 2,000 people.
func (o *office) measureCollections() {
	o.measureCollection(200, 100*time.Millisecond, 5*time.Millisecond)
	o.recordFigure("collection: 100 people answer at once, until the open tally has them all", 0, "ms", o.answerAtOnce)
	o.measureCollection(db.MaxRecipients, time.Second, 30*time.Millisecond)
}

func (o *office) measureCollection(size int, sending, tallying time.Duration) {
	people := sync.OnceValue(func() []*org.Person { return o.staff(size) })
	logins := func(_ *office, v values) {
		var all []string
		for _, person := range people() {
			all = append(all, person.Login)
		}
		v["logins"] = string(must(json.Marshal(all)))
	}
	unanswered := func(o *office, v values) {
		id, _ := o.askEach(people())
		v["id"] = db.Decimal(id)
	}
	halfAnswered := sync.OnceValue(func() db.TaskID {
		id, copies := o.askEach(people())
		answers := tasks.Fields{"answer.count": "14", "answer.disposed": "3", "answer.gap": "あり", "answer.remarks": remark}
		for i, person := range people()[:size*3/4] {
			ref := tasks.Ref{ID: copies[i], Version: 1}
			check(o.Tasks.Perform(ctx, person.Actor, ref, tasks.Step{Verb: tasks.Finish, Fields: answers}))
		}
		o.keep()
		return id
	})
	answered := func(_ *office, v values) { v["id"] = db.Decimal(halfAnswered()) }
	body := `{"title":"$title","body":"$body","people":$logins,` + jsonQuestions + `}`
	for _, op := range []operation{
		call("/collections", body, "$title").answers(http.StatusCreated).
			after(logins).singly().within(sending).named("sending"),
		call(tally+"/remind", "", `"id":$id`).after(unanswered).singly().within(sending).named("reminding"),
		call(tally+"/close", "", `"done"`).after(unanswered).singly().within(sending).named("closing"),
		get(tally, "data-task=").rows("100").after(answered).within(tallying).named("the tally"),
		get(tally+"?page=99", remark).rows("100").after(answered).within(tallying).named("the tally's last page"),
		ask(tally, `"answers"`).rows("200").after(answered).within(tallying).named("the tally by API"),
		get("/tasks/$id", tally).after(answered).named("its own task's page"),
		get("/home", aTask).after(answered).named("its asker's home"),
	} {
		o.measureAll([]operation{op.named(fmt.Sprintf("collection of %d: %s", size, op.name))})
	}
}

// answerAtOnce has the tally reload at each signal, as an open page does.
func (o *office) answerAtOnce() float64 {
	const crowd = 100
	people := o.staff(crowd)
	id, copies := o.askEach(people)
	var answers []request
	for i, person := range people {
		answer := o.prepare(post("/tasks/"+db.Decimal(copies[i])+"/answer", copyAnswers, "").fragment(`data-status="done"`))
		answer.client = o.signedIn(person).HTMX()
		answers = append(answers, answer)
	}
	key := string(db.KeyTally(o.home.ID, id))
	stream := must(o.clients[browser].Listen("watch=" + key))
	defer stream.Close()
	watched := make(chan error, 1)
	go func() {
		for stream.Hears(key) {
			page := o.clients[htmx].Get("/collections/" + db.Decimal(id))
			if page.Err != nil || strings.Count(page.Body, remark) == crowd {
				watched <- page.Err
				return
			}
		}
		watched <- errUnheard
	}()
	start := time.Now()
	inParallel(answers, crowd)
	check(<-watched)
	return milliseconds(time.Since(start))
}

// signedIn is a browser of a person's, whose password it does not need.
func (o *office) signedIn(person *org.Person) *drive.Client {
	if person.ID == o.me.ID {
		return o.clients[browser]
	}
	client := drive.NewClient(o.server.URL)
	secret := must(o.Org.ReplaceLinks(ctx, o.me.Actor, person.ID))
	check(client.Post("/password/"+secret, "password", demo.Password).Expect(http.StatusSeeOther))
	return client
}

package e2e

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"tasuki/db"
	"tasuki/db/access"
	"tasuki/db/dbtest"
	"tasuki/db/handover"
	"tasuki/db/org"
	"tasuki/views/link"
)

const answerButton = "button[form^=answer]"

// addDepartments adds departments of one person each, and gives those people.
func (o *office) addDepartments(count int) (people []db.PersonID) {
	for i := range count {
		name := fmt.Sprint("D", i)
		department := org.Department{Code: name, Name: fmt.Sprint("第", i+1, "工場")}
		post := org.Post{Department: dbtest.Get(o.Org.SaveDepartment(o.Ctx, access.Operator, department)).Must(o.t)}
		person := handover.Posting{Person: org.Person{Login: name, Name: name, Posts: []org.Post{post}}}
		person.Password = dbtest.Password
		id, _, err := o.Handover.SavePerson(o.Ctx, access.Operator, person, handover.Given)
		dbtest.OK(o.t, err)
		people = append(people, id)
	}
	return people
}

func TestEightDepartmentsAreAskedThreeQuestionsAndTheTallyFollows(t *testing.T) {
	o := newOffice(t)
	factories := o.addDepartments(5)
	asker := o.browse(dbtest.Clerk, "/home")
	question := func(place int, part string) string {
		return fmt.Sprintf(`.outline > li:nth-child(%d) [name$=".%s"]:not([type=hidden])`, place, part)
	}
	const addQuestion = `#question-list > .buttons > [name=wish]`
	interactions := []func(){
		func() { asker.click(`#places a[href="/asked"]`) },
		func() { asker.click(`a[href="/collections/new"]`) },
		func() { asker.fill("[name=title]", "下期の備品棚卸し") },
		func() { asker.fill("[name=wanted_by]", "2040/1/20") },
		func() { asker.fill(question(1, "label"), "保有台数") },
		func() { asker.choose(question(1, "kind"), "数・金額") },
		func() { asker.fill(question(1, "unit"), "台") },
		func() { asker.click(addQuestion) },
		func() { asker.fill(question(2, "label"), "台帳との差異") },
		func() { asker.choose(question(2, "kind"), "1 つ選ぶ") },
		func() { asker.fill(question(2, "choices"), "なし\nあり") },
		func() { asker.click(addQuestion) },
		func() { asker.fill(question(3, "label"), "備考") },
		func() { asker.click(mainButton) },
	}
	dbtest.Equal(t, len(interactions), 14)
	for _, interact := range interactions {
		interact()
	}
	const id db.TaskID = 1
	asker.seeAddress(link.Collection(id))
	asker.see(".tile|0 / 8 部署")
	count := o.Tally(t, dbtest.Clerk, id).Questions[0].Key.Field()

	seller := o.browse(dbtest.Seller, "/home", phone)
	seller.click(".next a|回答する")
	seller.fill(".amount input", "１４")
	asker.pick(".upload input", file(t, "棚卸表.xlsx", []byte("表")))
	asker.see(".files li|棚卸表.xlsx")
	seller.see(".files li|棚卸表.xlsx")
	seller.click(".question label|あり")
	seller.click(answerButton)
	seller.see(taskIs(db.StatusDone))
	asker.see(".tile|1 / 8 部署", ".sum|14")

	answer := func(person db.PersonID) {
		own := o.CopyFor(t, id, access.Members(o.Dir().Person(person).Home))
		o.colleague(person).send(own, "/answer", string(count), "10")
	}
	for _, person := range factories {
		answer(person)
	}
	asker.see(".tile|6 / 8 部署", ".sum|64")
	asker.click("button|残りの 2 部署に声をかける")
	asker.see("button[disabled]|本日は声かけ済み")
	for _, person := range []db.PersonID{dbtest.Engineer, dbtest.Admin} {
		dbtest.Equal(t, o.Notices(t, person), []db.EventKind{db.EventSubmitted, db.EventAttached, db.EventNudged})
		answer(person)
	}

	asker.see(".tile|8 / 8 部署", ".sum|84")
	asker.click("tbody a|営業部")
	asker.fill(commentBox, "1 台足りないようです")
	asker.click(verb("reopen"))
	asker.see("tr|差し戻し中", ".tile|7 / 8 部署")
	seller.see(".standing|1 台足りないようです")
	seller.fill(".amount input", "15")
	seller.click(answerButton)
	asker.see(".tile|8 / 8 部署", ".sum|85")

	export := o.colleague(dbtest.Clerk).Get(link.Collection(id) + "/export.csv")
	dbtest.OK(t, export.Expect(http.StatusOK))
	rows := dbtest.Get(csv.NewReader(strings.NewReader(export.Body)).ReadAll()).Must(t)
	total := 0
	for _, row := range rows[1:] {
		total += link.Read[int](row[5])
	}
	dbtest.Equal(t, []any{len(rows), total, rows[1][0], rows[1][5:]}, []any{9, 85, "営業部", []string{"15", "あり", ""}})
}

func TestAConfidentialCollectionKeepsItsSheetThroughTheQuestionAboutItsReaders(t *testing.T) {
	o := newOffice(t)
	asker := o.browse(dbtest.Clerk, link.NewCollection, phone)
	asker.expectFailure("/collections")
	asker.fill("[name=title]", "賞与の査定")
	asker.fill("[name=wanted_by]", "2040/1/20")
	asker.pick("[name=file]", file(t, "査定表.txt", []byte("用紙")))
	asker.fill(`[name="questions.first.label"]`, "人数")
	asker.click("[name=confidential][type=checkbox]")
	asker.click(mainButton)
	asker.see(".question|各部署の回答を読めるのは")
	asker.seeNo("[data-again]")
	asker.click("[data-confirms] .primary")
	asker.see("#tally .files a|査定表.txt")
	dbtest.Equal(t, o.colleague(dbtest.SalesLead).Get("/attachments/1").Body, "用紙")
	asker.open(link.NewCollection)
	asker.seeValue("[name=title]", "")
}

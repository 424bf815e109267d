package handlers_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/tasks"
	"tasuki/handlers/apptest"
	"tasuki/handlers/apptest/drive"
)

// A document is what the API answered, as a program would read it.
type document map[string]any

func callAPI(t *testing.T, program *drive.Client, call, body string, status int) (answer document) {
	t.Helper()
	method, path, _ := strings.Cut(call, " ")
	got := program.Do(method, "/api/v1"+path, "application/json", strings.NewReader(body))
	OK(t, got.Expect(status))
	OK(t, json.Unmarshal([]byte(got.Body), &answer))
	return answer
}

func (d document) answers(t *testing.T) string {
	return string(Get(json.Marshal(d["answers"])).Must(t))
}

func TestTheDocumentedFormTakesARequestFromAskingToItsStep(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	lead, seller, clerk := s.Program(t, GALead), s.Program(t, Seller), s.Program(t, Clerk)
	manual := Get(os.ReadFile("../docs/api.md")).Must(t)
	example := regexp.MustCompile("(?s)## Forms\n.*?```json(.*?)```").FindSubmatch(manual)[1]
	form := callAPI(t, lead, "POST /forms", string(example), http.StatusCreated)
	again := callAPI(t, lead, "PUT /forms/1", string(Get(json.Marshal(form)).Must(t)), http.StatusOK)
	form["version"] = 2.0
	Equal(t, again, form)
	callAPI(t, lead, "PUT /forms/1", `{"version": 1, "title": "古い"}`, http.StatusConflict)

	callAPI(t, seller, "POST /requests", `{"form": 1, "answers": {"amount": ["1"]}}`, http.StatusUnprocessableEntity)
	callAPI(t, seller, "POST /requests", `{"form": 1, "approver": "saleslead",
		"answers": {"item": "PC", "amount": "¥79,600.50", "wanted": "2027/2/15", "pc": "はい"}}`, http.StatusCreated)
	Equal(t, callAPI(t, seller, "POST /tasks/1/submit", `{"version": 1}`, http.StatusOK)["status"], "approval")
	callAPI(t, clerk, "GET /tasks/1", "", http.StatusNotFound)
	approved := callAPI(t, s.Program(t, SalesLead), "POST /tasks/1/approve", `{"version": 2}`, http.StatusOK)
	Equal(t, []any{approved["number"], approved["title"], approved["approver"], approved["approved_at"] != nil},
		[]any{"GA-1", "備品購入：PC", "saleslead", true})
	Equal(t, approved.answers(t), `{"amount":"79600.5","item":"PC","pc":"はい","wanted":"2027-02-15"}`)
	callAPI(t, clerk, "PATCH /tasks/1", `{"version": 3, "answers": {"amount": "1"}}`, http.StatusForbidden)
	callAPI(t, clerk, "POST /tasks/1/accept", `{"version": 3, "answers": {"supplier": "A社"}}`, http.StatusOK)
	step := callAPI(t, s.Program(t, Engineer), "GET /tasks/2", "", http.StatusOK)
	Equal(t, []any{step.answers(t), step["wanted_by"], step["parent"]}, []any{`{"item":"PC"}`, "2027-02-10", nil})
}

func TestPeopleAreLoginsAndSeveralChoicesAreAList(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	lead := s.Program(t, GALead)
	callAPI(t, lead, "POST /forms", `{"department": "GA", "title": "鍵", "questions": [
		{"key": "who", "label": "使う人", "kind": "person"},
		{"key": "doors", "label": "扉", "kind": "choices", "choices": ["正面", "倉庫, 奥", "裏"]}]}`, http.StatusCreated)
	const request = `{"form": 1, "on_behalf_of": "seller", "answers": {"who": "WHO", "doors": ["裏", "倉庫, 奥"]}}`
	byID := strings.Replace(request, "WHO", db.Decimal(Dual), 1)
	callAPI(t, lead, "POST /requests", byID, http.StatusUnprocessableEntity)
	filed := callAPI(t, lead, "POST /requests", strings.Replace(request, "WHO", "dual", 1), http.StatusCreated)
	Equal(t, []any{filed["creator"], filed["status"], filed.answers(t)},
		[]any{"seller", "inbox", `{"doors":["倉庫, 奥","裏"],"who":"dual"}`})
	edited := callAPI(t, lead, "PATCH /tasks/1", `{"version": 2, "answers": {"doors": []}}`, http.StatusOK)
	Equal(t, edited.answers(t), `{"who":"dual"}`)
}

func TestATypistLearnsWhatTheyFiledAndNothingLater(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.SaveForm(t, Purchase())
	clerk := s.Program(t, Clerk).With("Idempotency-Key", "once")
	const request = `{"form": 1, "on_behalf_of": "seller", "approver": "saleslead", "answers": {"item": "机"}}`
	filed := callAPI(t, clerk, "POST /requests", request, http.StatusCreated)
	Equal(t, []any{filed["id"], filed["status"], filed["verbs"]}, []any{1.0, "approval", nil})
	callAPI(t, clerk, "GET /tasks/1", "", http.StatusNotFound)
	OK(t, s.Answer(t, Seller, 1, "item", "秘密の机"))
	Equal(t, callAPI(t, clerk, "POST /requests", request, http.StatusCreated), nil)
}

func TestAProcedureAsksItsReceiverForWhatItsLastStepCannot(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	form := NewHire()
	form.Questions = append(form.Questions, *Purchase().Questions.Find("supplier"))
	id := s.Fill(t, Admin, s.SaveForm(t, form).ID, "name", "山田")
	s.Do(t, Admin, id, tasks.Submit)
	s.Do(t, Clerk, id, tasks.Accept)
	asks := func(person db.PersonID) bool {
		return strings.Contains(s.Browser(t, person).Get("/tasks/1").Body, "未記入です：発注先")
	}
	Equal(t, []bool{asks(Clerk), asks(Admin)}, []bool{true, false})
}

func TestACallThatTheAPIDoesNotHaveIsAProblemDocument(t *testing.T) {
	t.Parallel()
	program := apptest.New(t).Program(t, Clerk)
	for _, call := range []string{"POST /tasks/1/cancel", "DELETE /tasks/1", "GET /turn/"} {
		Equal(t, callAPI(t, program, call, "", http.StatusNotFound)["title"], any("Not Found"))
	}
}

func TestAWrongApproverMattersOnlyWhereOneIsNeeded(t *testing.T) {
	t.Parallel()
	s := apptest.New(t)
	s.SaveForm(t, Purchase())
	OK(t, s.Deactivate(Seller2, Seller))
	seller := s.Program(t, Seller)
	for _, login := range []string{"nobody", "seller2", db.Decimal(SalesLead), "佐藤 花子"} {
		approver := `"approver": "` + login + `"`
		purchase := func(amount string) string {
			return `{"form": 1, "answers": {"item": "机", "amount": "` + amount + `"}, ` + approver + `}`
		}
		callAPI(t, seller, "POST /requests", `{"to": "GA", "title": "鍵", `+approver+`}`, http.StatusCreated)
		draft := callAPI(t, seller, "POST /requests", purchase("49999"), http.StatusCreated)
		submit := fmt.Sprint("POST /tasks/", draft["id"], "/submit")
		sent := callAPI(t, seller, submit, `{"version": 1, `+approver+`}`, http.StatusOK)
		Equal(t, []any{sent["status"], sent["approver"]}, []any{"inbox", nil})
		refused := callAPI(t, seller, "POST /requests", purchase("50000"), http.StatusUnprocessableEntity)
		holds(t, fmt.Sprint(refused["detail"]), login)
	}
}

package search_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
	"pgregory.net/rapid"

	"tasuki/db"
	. "tasuki/db/dbtest"
	"tasuki/db/fold"
	"tasuki/db/imports"
	"tasuki/db/ledger"
	"tasuki/db/search"
	"tasuki/db/tasks"
)

func find(t T, o *Office, by db.PersonID, typed string) []search.TaskHit {
	hits, _, err := o.Search.Tasks(o.Ctx, o.As(by), typed, search.TaskFilter{}, 1)
	OK(t, err)
	return hits
}

func titles(hits []search.TaskHit) (all []string) {
	for _, hit := range hits {
		all = append(all, hit.Title)
	}
	return all
}

func marked(pieces []search.Piece) (text string) {
	for _, piece := range pieces {
		if piece.Hit {
			piece.Text = "[" + piece.Text + "]"
		}
		text += piece.Text
	}
	return text
}

func TestJapaneseIsFoundHoweverItIsTyped(t *testing.T) {
	o := New(t)
	for _, title := range []string{
		"会議室の予約", "倉庫の鍵", "サーバーの更新", "サーバ移設", "PC の手配", "会議の PC", "達成率 80%", "file_name", "file-name", `C:\temp`,
		"髙橋さんと山﨑さん", "10～12 時", "ｶﾞｲﾄﾞの改訂", "キーの交換", "キッチン", "03－1234",
	} {
		o.Add(t, Clerk, title)
	}
	for typed, want := range map[string][]string{
		"予約": {"会議室の[予約]"}, "鍵": {"倉庫の[鍵]"},
		"ｻｰﾊﾞｰ": {"[サーバ]移設", "[サーバ]ーの更新"}, "さーばー": {"[サーバ]移設", "[サーバ]ーの更新"}, "キー": {"[キー]の交換"},
		"ＰＣ": {"会議の [PC]", "[PC] の手配"}, "pc　会議": {"[会議]の [PC]"}, "pc -会議": {"[PC] の手配"}, "pc －手配": {"会議の [PC]"},
		`"の pc"`: {"会議[の PC]"}, `"pc 会議"`: nil,
		"%": {"達成率 80[%]"}, "file_name": {"[file_name]"}, `\`: {`C:[\]temp`},
		"高橋 山崎": {"[髙橋]さんと[山﨑]さん"}, "10〜12": {"[10～12] 時"}, "がい": {"[ｶﾞｲ]ﾄﾞの改訂"}, "03ー1234": {"[03－1234]"},
	} {
		var got []string
		for _, hit := range find(t, o, Clerk, typed) {
			got = append(got, marked(hit.Headline))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}

func respell(t *rapid.T, text string) (typed string) {
	for _, r := range norm.NFKC.String(text) {
		letter := string(r)
		spellings := []string{letter, strings.ToUpper(letter), strings.ToLower(letter), width.Widen.String(letter)}
		switch {
		case 'ァ' <= r && r <= 'ン':
			spellings = append(spellings, string(r-0x60), width.Narrow.String(norm.NFD.String(string(r))))
		case 'ぁ' <= r && r <= 'ん':
			spellings = append(spellings, string(r+0x60), norm.NFD.String(string(r)))
		}
		typed += rapid.SampledFrom(spellings).Draw(t, "spelling")
	}
	return typed
}

func TestAnySubstringFindsItsTaskAndMarksTheRightCharacters(t *testing.T) {
	o := New(t)
	characters := strings.Fields(`会 議 室 髙 﨑 𠮷 あ が ぱ ん ア ガ パ ー ｶﾞ ﾊﾟ ｱ ｰ a B Ｃ ｄ 1 ２ ① ㈱ % _ \ 。 ～ é ' <`)
	Property(t, 150, func(t *rapid.T) {
		text := rapid.SliceOfN(rapid.SampledFrom(characters), 1, 30).Draw(t, "text")
		from := rapid.IntRange(0, len(text)-1).Draw(t, "from")
		through := rapid.IntRange(from+1, min(len(text), from+8)).Draw(t, "through")
		before, part, whole := strings.Join(text[:from], ""), strings.Join(text[from:through], ""), strings.Join(text, "")
		typed := `"` + respell(t, part) + `"`

		id := o.Add(t, Clerk, "無題")
		switch rapid.IntRange(0, 2).Draw(t, "place") {
		case 0:
			OK(t, o.Edit(t, Clerk, id, db.FieldTitle, whole))
		case 1:
			OK(t, o.Edit(t, Clerk, id, db.FieldBody, whole))
		default:
			Get(o.Tasks.Comment(o.Ctx, o.As(Clerk), id, whole)).Must(t)
		}
		Equal(t, len(find(t, o, Clerk, typed)), 1)
		o.Do(t, Clerk, id, tasks.Delete)

		q := Get(search.Parse(typed)).Must(t)
		var at int
		var covered bool
		for _, piece := range q.Highlight(whole) {
			covered = covered || piece.Hit && at <= len(before) && len(before+part) <= at+len(piece.Text)
			if at += len(piece.Text); piece.Hit && !strings.Contains(fold.Text(piece.Text), q.Words[0]) {
				t.Fatal("marked", piece.Text)
			}
		}
		Equal(t, covered || strings.Count(fold.Text(whole), q.Words[0]) > 10, true)
		Equal(t, at, len(whole))
	})
}

func TestTheBestMatchWinsHoweverOld(t *testing.T) {
	o := New(t)
	exact := o.Add(t, Clerk, "会議")
	o.Do(t, Clerk, exact, tasks.Finish)
	commented := o.Add(t, Clerk, "コメントだけ")
	Get(o.Tasks.Comment(o.Ctx, o.As(Clerk), commented, "前置きが長くて、ずいぶん先まで読まないと肝心なところが出てこない会議の話です")).Must(t)
	o.Add(t, Clerk, "本文・未完了", "body", "会議")
	o.Add(t, Clerk, "古い会議室")
	o.Add(t, Clerk, "新しい会議室", "body", "GA-1 の続き")
	o.Do(t, Clerk, o.Add(t, Clerk, "終わった会議室"), tasks.Finish)
	hits := find(t, o, Clerk, "会議")
	Equal(t, titles(hits), []string{"会議", "新しい会議室", "古い会議室", "終わった会議室", "本文・未完了", "コメントだけ"})
	Equal(t, marked(hits[5].Snippet), "…ずいぶん先まで読まないと肝心なところが出てこない[会議]の話です")
	Equal(t, titles(find(t, o, Clerk, "ｇａ－１")), []string{"会議", "新しい会議室"})

	newer := imports.Sample{Department: GA, Entry: ledger.Entry{
		Title: "議事", Body: "会議の記録", Status: db.StatusDone, Priority: db.PriorityNormal, Requester: Clerk,
	}}
	OK(t, o.Imports.Seed(o.Ctx, slices.Repeat([]imports.Sample{newer}, 1000)))
	Equal(t, titles(find(t, o, Clerk, "会議"))[:6], []string{"会議", "新しい会議室", "古い会議室", "終わった会議室", "本文・未完了", "議事"})
}

func TestSearchFindsAllThatMayBeSeenAndNothingElse(t *testing.T) {
	o := New(t)
	o.Add(t, Clerk, "名刺 A")
	o.Add(t, Clerk, "名刺 B", "assignee", "engineer")
	o.Ask(t, Seller, GA, "名刺 C")
	o.Ask(t, Seller, GA, "名刺 D", "confidential", "true")
	o.Draft(t, Seller, GA, "名刺 E")
	visible := map[db.PersonID]string{Clerk: "CBA", GALead: "DCBA", Seller: "EDC", Seller2: "C", Engineer: "B", Admin: ""}
	for person, want := range visible {
		hits, page, err := o.Search.Tasks(o.Ctx, o.As(person), "名刺", search.TaskFilter{}, 1)
		OK(t, err)
		Equal(t, strings.ReplaceAll(strings.Join(titles(hits), ""), "名刺 ", ""), want)
		Equal(t, page.Total, len(want))
		similar := Get(o.Search.Similar(o.Ctx, o.As(person), GA, "名刺を作りたい")).Must(t)
		Equal(t, len(similar), len(strings.TrimPrefix(want, "E")))
	}
	Equal(t, len(find(t, o, Seller2, "GA-4")), 0)
}

func TestRemovedCommentsAndFilesAreNoLongerFound(t *testing.T) {
	o := New(t)
	id := o.Add(t, Clerk, "発注")
	OK(t, o.Tasks.Attach(o.Ctx, o.As(Clerk), id, tasks.Attachment{Name: "見積書 (最終).pdf"}, strings.NewReader("%PDF")))
	Get(o.Tasks.Comment(o.Ctx, o.As(Clerk), id, "暗証番号は 1234")).Must(t)
	Equal(t, len(find(t, o, Clerk, "発注 見積 暗証")), 1)
	Equal(t, len(find(t, o, Clerk, "発注 -暗証")), 0)
	d := Get(o.Tasks.Detail(o.Ctx, o.As(Clerk), id, 0)).Must(t)
	OK(t, o.Tasks.RemoveComment(o.Ctx, o.As(Clerk), d.History.Events[2]))
	OK(t, o.Tasks.SetRemoved(o.Ctx, o.As(Clerk), id, d.Attachments[0].ID, true))
	Equal(t, len(find(t, o, Clerk, "見積"))+len(find(t, o, Clerk, "暗証")), 0)
}

func FuzzQuery(f *testing.F) {
	for _, seed := range []string{`会議　-"a b" ｻｰﾊﾞｰ`, `"`, `-`, `- -- "" -"`, "ｶﾞ ﾞ", "㈱\u0301", "a\ufe0f\u0301"} {
		f.Add(seed, "ｶﾞ会議 "+seed)
	}
	f.Fuzz(func(t *testing.T, typed, text string) {
		q, err := search.Parse(typed)
		if err != nil {
			return
		}
		if slices.Contains(q.Words, "") || slices.Contains(q.Excluded, "") {
			t.Fatalf("%q has an empty word", typed)
		}
		var joined string
		for _, piece := range q.Highlight(text) {
			joined += piece.Text
		}
		Equal(t, joined, text)
		folded := fold.Text(text)
		for _, word := range q.Words {
			has, needs := fold.SieveOf(folded), fold.SieveOf(word)
			for i := range needs {
				if strings.Contains(folded, word) && needs[i]&^has[i] != 0 {
					t.Fatalf("the sieve hides %q in %q", word, folded)
				}
			}
		}
	})
}

func TestLabelsAndPeoplesPresentNamesAreFound(t *testing.T) {
	o := New(t)
	asked := o.Ask(t, Seller, GA, "名刺の発注", "labels", "印刷物")
	held := o.Add(t, GALead, "名刺の在庫", "assignee", "clerk")
	written := o.Add(t, GALead, "鈴木商店への支払い")
	OK(t, o.Edit(t, Clerk, held, db.FieldLabels, "ｽﾄｯｸ"))
	renamed := *o.Dir().Person(Seller)
	renamed.Name = "山﨑 美咲"
	Get(o.SavePerson(renamed)).Must(t)
	for query, want := range map[string][]db.TaskID{
		"印刷物": {asked}, "すとっく": {held}, "山崎美咲": {asked}, "高橋": nil,
		"鈴木": {written, held}, "名刺 鈴木": {held}, "名刺 -鈴木": {asked},
	} {
		hits, _, err := o.Search.Tasks(o.Ctx, o.As(Clerk2), query, search.TaskFilter{}, 1)
		OK(t, err)
		var found []db.TaskID
		for _, hit := range hits {
			found = append(found, hit.ID)
		}
		Equal(t, found, want)
	}
}

func TestASearchScansADepartmentOnItsWideIndexAlone(t *testing.T) {
	o := New(t)
	type step struct {
		ID, Parent, NotUsed int
		Detail              string
	}
	var scans []string
	for _, query := range o.Queries(func() { o.FindTasks(t, Clerk, "会議") }) {
		for _, s := range Get(db.All[step](o.DB.Read(o.Ctx), "EXPLAIN QUERY PLAN "+query.SQL, query.Args...)).Must(t) {
			if strings.Contains(s.Detail, "tasks_by_department") {
				scans = append(scans, s.Detail)
			}
		}
	}
	Equal(t, slices.Compact(scans), []string{"SEARCH t USING COVERING INDEX tasks_by_department (department_id=?)"})
}
